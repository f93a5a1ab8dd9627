package org.eigenscript.tools;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.tools.lint.Code;
import org.eigenscript.tools.lint.Finding;
import org.eigenscript.tools.lint.Linter;
import org.eigenscript.tools.lint.Severity;

/** {@code eigenscript --lint}. */
public final class LintCommand {
    private static final String USAGE = "Usage: eigenscript --lint [--json] [--lint-level error|warning] PATH...\n";
    private static final String STDIN = "-";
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
            } else if (argument.startsWith("-") && !argument.equals(STDIN)) {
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
            List<Finding> found = lint(host, linter, path);
            findings.addAll(found);
            if (!json) {
                host.console()
                        .err(
                                found.isEmpty()
                                        ? (path.equals(STDIN) ? Source.STDIN : path) + ": no issues found\n"
                                        : found.stream().map(LintCommand::text).collect(joining()));
            }
        }
        if (json) {
            host.console().out(findings.stream().map(LintCommand::json).collect(joining(",", "[", "]\n")));
        }
        return findings.stream().anyMatch(finding -> finding.code().severity().compareTo(failing) >= 0) ? FAILURE : 0;
    }

    private static List<Finding> lint(Host host, Linter linter, String path) {
        if (path.equals(STDIN)) {
            return linter.lint(Source.of(Source.STDIN, host.console().readAll()));
        }
        if (!host.isDirectory(path)) {
            return linter.lint(path);
        }
        try {
            List<String> files = SourceFiles.find(host, List.of(path), "");
            return files.isEmpty()
                    ? List.of(Finding.unreadable(path, "no .eigs files in '" + path + "'"))
                    : files.stream().flatMap(file -> linter.lint(file).stream()).toList();
        } catch (IOException e) {
            return List.of(Finding.unreadable(path, String.valueOf(e.getMessage())));
        }
    }

    private static String text(Finding finding) {
        Code code = finding.code();
        return code == Code.UNREADABLE
                ? "Error: " + finding.message() + "\n"
                : finding.file() + ":" + finding.line() + ":" + finding.column() + ": "
                        + code.severity().label() + "[" + code.id() + "]: " + finding.message() + "\n"
                        + finding.excerpt();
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
