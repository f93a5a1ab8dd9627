package org.eigenscript.repl;

import java.io.IOException;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Language;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.hosting.Session;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** Reads entries, runs them and shows their values, until the user leaves. */
public final class Repl {
    private Repl() {}

    /** Returns the exit status. It ends the VM's tasks and threads, as {@code MainScript.run} does. */
    public static int run(Vm vm) {
        return run(vm, null);
    }

    /**
     * The same, after a script. Use this in place of {@code MainScript.run}, which would end the script's tasks and
     * threads, and record nothing for the entries to ask about.
     */
    public static int run(Vm vm, @Nullable Source script) {
        Session session = new Session(vm);
        Names names = new Names(session);
        boolean onTerminal = isOnTerminal();
        try (Frontend frontend = onTerminal ? open(vm.host, session, names) : new PlainFrontend(vm.host.console())) {
            if (onTerminal) {
                frontend.onInterrupt(new InterruptKey(session, vm.host.console()));
            }
            if (script != null) {
                vm.mainThread().heap().release(session.runScript(script));
            }
            converse(vm.host, session, frontend, new Commands(session, names, frontend));
        } catch (Exit e) {
            vm.exit(e.status());
        }
        if (onTerminal) {
            session.stopWorkers();
        }
        session.end();
        return vm.exitStatus();
    }

    /** From Java 25 on, there is again no console unless both input and output are a terminal. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isOnTerminal() {
        java.io.Console console = System.console();
        return console != null && console.isTerminal();
    }

    private static Frontend open(Host host, Session session, Names names) {
        String type = host.env("TERM");
        if (isSet(host, "EIGS_REPL_PLAIN") || type == null || type.isEmpty() || type.startsWith("dumb")) {
            return new PlainFrontend(host.console());
        }
        try {
            return TerminalFrontend.open(host, type, session, names, !isSet(host, "NO_COLOR"));
        } catch (IOException | IllegalStateException unsupported) {
            return new PlainFrontend(host.console());
        }
    }

    private static boolean isSet(Host host, String variable) {
        String value = host.env(variable);
        return value != null && !value.isEmpty();
    }

    private static void converse(Host host, Session session, Frontend frontend, Commands commands) {
        Console console = host.console();
        console.out("EigenScript " + Language.VERSION + "\nType 'exit' or Ctrl-D to quit"
                + (frontend.screen().isRich() ? ", :help for help" : "") + ".\n\n");
        while (true) {
            // An entry that read single keys may have been stopped before it could put the terminal back.
            host.setRawInput(false);
            String entry = session.idle(frontend::read);
            if (entry == null || entry.strip().equals("exit") || entry.strip().equals("quit")) {
                return;
            }
            commands.run(entry);
        }
    }
}
