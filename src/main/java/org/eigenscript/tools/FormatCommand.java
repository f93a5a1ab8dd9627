package org.eigenscript.tools;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.tools.format.AtomicFile;
import org.eigenscript.tools.format.Formatter;

/** {@code eigenscript --fmt}. */
public final class FormatCommand {
    private static final String USAGE = "Usage: eigenscript --fmt [--write|--check] FILE...\n";
    private static final int FAILURE = 1;

    private FormatCommand() {}

    /** Takes the arguments after the flag, and returns the exit status. */
    public static int run(Host host, List<String> arguments) {
        boolean writes = false;
        boolean checks = false;
        List<String> paths = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.equals("--write")) {
                writes = true;
            } else if (argument.equals("--check")) {
                checks = true;
            } else if (argument.startsWith("-")) {
                return fail(host, "Error: unknown option '" + argument + "'\n" + USAGE);
            } else {
                paths.add(argument);
            }
        }
        if (paths.isEmpty() || (writes && checks)) {
            return fail(host, USAGE);
        }
        int status = 0;
        for (String path : paths) {
            status = Math.max(status, format(host, path, writes, checks));
        }
        return status;
    }

    private static int format(Host host, String path, boolean writes, boolean checks) {
        String original;
        String formatted;
        try {
            original = Bytes.decode(host.readFile(path));
            formatted = Formatter.format(Source.of(path, original));
        } catch (IOException e) {
            return fail(host, "Error: cannot read file '" + path + "'\n");
        } catch (SyntaxException e) {
            return fail(host, e.report() + path + ": not formatted, because it does not parse\n");
        }
        if (!writes && !checks) {
            host.console().out(formatted);
            return 0;
        }
        if (formatted.equals(original)) {
            return 0;
        }
        if (checks) {
            host.console().out(path + "\n");
            return FAILURE;
        }
        try {
            AtomicFile.replace(host.resolve(path), Bytes.encode(formatted));
            return 0;
        } catch (IOException e) {
            return fail(host, "Error: cannot write file '" + path + "'\n");
        }
    }

    private static int fail(Host host, String message) {
        host.console().err(message);
        return FAILURE;
    }
}
