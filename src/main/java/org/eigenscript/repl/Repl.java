package org.eigenscript.repl;

import org.eigenscript.heap.Value;
import org.eigenscript.platform.Console;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.Exit;
import org.eigenscript.vm.Session;
import org.eigenscript.vm.ValueText;
import org.eigenscript.vm.Vm;
import org.jspecify.annotations.Nullable;

/** Reads entries, runs them and shows their values, until the user leaves. */
public final class Repl {
    private Repl() {}

    /** Returns the exit status. It ends the VM's tasks and threads, as {@link Vm#runScript} does. */
    public static int run(Vm vm) {
        return run(vm, null);
    }

    /**
     * The same, after a script. Use this in place of {@link Vm#runScript}, which would end the script's tasks and
     * threads, and record nothing for the entries to ask about.
     */
    public static int run(Vm vm, @Nullable Source script) {
        Session session = new Session(vm);
        Console console = vm.host.console();
        int status = 0;
        try (Frontend frontend = new PlainFrontend(console)) {
            if (script != null) {
                vm.mainThread().heap().release(session.runScript(script));
            }
            console.out("EigenScript 0.40.0\nType 'exit' or Ctrl-D to quit.\n\n");
            for (String entry; (entry = session.idle(frontend::read)) != null; ) {
                if (entry.strip().equals("exit") || entry.strip().equals("quit")) {
                    break;
                }
                long value = session.runEntry(Source.of(Entries.SOURCE_NAME, entry));
                if (value != Session.FAILED && value != Value.NULL) {
                    console.out("=> " + ValueText.of(vm.mainThread(), value) + "\n");
                    vm.mainThread().heap().release(value);
                }
            }
        } catch (Exit e) {
            status = e.status();
        }
        session.end();
        return status;
    }
}
