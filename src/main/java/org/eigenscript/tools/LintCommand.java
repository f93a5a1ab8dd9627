package org.eigenscript.tools;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.tools.lint.Code;
import org.eigenscript.tools.lint.Finding;
import org.eigenscript.tools.lint.Linter;
import org.eigenscript.tools.lint.Severity;

/** {@code eigenscript --lint}. */
public final class LintCommand {
    private static final String USAGE = "Usage: eigenscript --lint [--json] [--lint-level error|warning] FILE...\n";
    private static final int FAILURE = 1;

    private LintCommand() {}

    /** Takes the arguments after the flag, and returns the exit status. */
    public static int run(Host host, List<String> arguments) {
        Console console = host.console();
        boolean json = false;
        Severity failing = Severity.WARNING;
        List<String> paths = new ArrayList<>();
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (argument.equals("--json")) {
                json = true;
            } else if (argument.equals("--lint-level")) {
                String level = rest.hasNext() ? rest.next() : "";
                failing = level.equals(Severity.ERROR.label()) ? Severity.ERROR : Severity.WARNING;
                if (!level.equals(failing.label())) {
                    return fail(console, "Unknown --lint-level '" + level + "' (use error|warning)\n");
                }
            } else if (argument.startsWith("-")) {
                return fail(console, "Error: unknown option '" + argument + "'\n" + USAGE);
            } else {
                paths.add(argument);
            }
        }
        return paths.isEmpty() ? fail(console, USAGE) : lint(host, paths, json, failing);
    }

    private static int lint(Host host, List<String> paths, boolean json, Severity failing) {
        Linter linter = new Linter(host);
        List<Finding> findings = new ArrayList<>();
        for (String path : paths) {
            Linter.Result result = linter.lint(path);
            findings.addAll(result.findings());
            SyntaxException refusal = result.refusal();
            if (refusal != null) {
                host.console().err(refusal.report());
            }
            if (!json) {
                host.console().err(text(path, result.findings()));
            }
        }
        if (json) {
            host.console().out(findings.stream().map(LintCommand::json).collect(joining(",", "[", "]\n")));
        }
        return findings.stream().anyMatch(finding -> finding.code().severity().compareTo(failing) >= 0) ? FAILURE : 0;
    }

    /** The parser and the compiler have reported their own error, so here it gets only a closing line. */
    private static String text(String path, List<Finding> findings) {
        if (findings.isEmpty()) {
            return path + ": no issues found\n";
        }
        StringBuilder lines = new StringBuilder();
        String closing = "";
        for (Finding finding : findings) {
            Code code = finding.code();
            switch (code) {
                case UNREADABLE -> closing = "Error: " + finding.message() + "\n";
                case PARSE_ERROR ->
                    closing = path + ": 1 parse error(s) [" + code.id() + Bytes.fromPlatform("] — cannot lint\n");
                case COMPILE_ERROR -> closing = path + ": 1 compile error(s) [" + code.id() + "]\n";
                default ->
                    lines.append(path + ":" + finding.line() + ": "
                            + code.severity().label() + "[" + code.id() + "]: " + finding.message() + "\n");
            }
        }
        return lines + closing;
    }

    private static String json(Finding finding) {
        return "{\"code\":" + Quoted.json(finding.code().id())
                + ",\"severity\":" + Quoted.json(finding.code().severity().label())
                + ",\"line\":" + finding.line()
                + (finding.column() == Span.NO_COLUMN ? "" : ",\"column\":" + finding.column())
                + ",\"file\":" + Quoted.json(finding.file())
                + ",\"message\":" + Quoted.json(finding.message()) + "}";
    }

    private static int fail(Console console, String message) {
        console.err(message);
        return FAILURE;
    }
}
