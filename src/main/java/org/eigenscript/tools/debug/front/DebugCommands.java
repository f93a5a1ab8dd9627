package org.eigenscript.tools.debug.front;

import java.util.List;
import org.eigenscript.platform.Host;
import org.eigenscript.tape.RecordedRun;
import org.eigenscript.tape.Tape;
import org.eigenscript.tools.debug.Launcher;
import org.eigenscript.tools.debug.ProgramText;
import org.eigenscript.tools.debug.Target;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.tools.debug.live.LiveTarget;
import org.eigenscript.tools.debug.recorded.TapeTarget;

/** {@code --debug}, {@code --step} and {@code --dap}. Each returns an exit status. */
public final class DebugCommands {
    private static final int FAILURE = 1;
    private static final int USAGE = 2;

    private DebugCommands() {}

    public static int debug(Host host, List<String> arguments, Launcher launcher) {
        if (arguments.isEmpty()) {
            return fail(host, USAGE, "--debug needs a file to run");
        }
        Prompt.News news = new Prompt.News();
        List<String> rest = arguments.subList(1, arguments.size());
        try (Target target = new LiveTarget(host.fork(host.console()), launcher, arguments.getFirst(), rest, news)) {
            return new Prompt(host, target, news, "(debug) ", "").run();
        } catch (Refusal e) {
            return fail(host, FAILURE, e.text());
        }
    }

    public static int step(Host host, List<String> arguments) {
        if (arguments.isEmpty() || arguments.size() > 2) {
            return fail(host, USAGE, "--step needs a tape, and may have the program's file after it");
        }
        String tape = arguments.getFirst();
        String source = arguments.size() == 2 ? arguments.getLast() : "";
        Prompt.News news = new Prompt.News();
        try (TapeTarget target = openTape(host, tape, source, news)) {
            return new Prompt(host, target, news, "(step) ", "tape " + tape + ": " + target.statistics()).run();
        } catch (Tape.Refused e) {
            host.console().err(e.getMessage() + "\n");
            return Tape.REFUSED;
        } catch (Refusal e) {
            return fail(host, FAILURE, e.text());
        }
    }

    static TapeTarget openTape(Host host, String tape, String source, Target.Listener listener) throws Tape.Refused {
        if (!host.exists(tape)) {
            throw new Refusal("cannot read tape '" + tape + "'");
        }
        if (!source.isEmpty()) {
            ProgramText.read(host, source);
        }
        return new TapeTarget(host, RecordedRun.read(host, tape), source, listener);
    }

    public static int serve(Host host, List<String> arguments, Launcher launcher) {
        return arguments.isEmpty() ? Connection.serve(host, launcher) : fail(host, USAGE, "--dap takes no arguments");
    }

    private static int fail(Host host, int status, String message) {
        host.console().err("Error: " + message + "\n");
        return status;
    }
}
