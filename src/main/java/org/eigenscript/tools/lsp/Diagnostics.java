package org.eigenscript.tools.lsp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.WeakHashMap;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.tools.index.Fault;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Occurrence.Role;
import org.eigenscript.tools.index.SourceFile;
import org.eigenscript.tools.lint.Code;
import org.eigenscript.tools.lint.Finding;
import org.eigenscript.tools.lint.Linter;
import org.jspecify.annotations.Nullable;

/** Turns syntax errors and the linter's findings into diagnostics, and knows which open files need new ones. */
final class Diagnostics {
    /** The findings that are about the first name in their message, which is underlined in place of its whole statement. */
    private static final Set<Code> ABOUT_A_NAME = Set.of(
            Code.UNUSED_VARIABLE,
            Code.UNUSED_PARAMETER,
            Code.BUILTIN_ASSIGNED,
            Code.BUILTIN_DEFINED,
            Code.LIBRARY_FUNCTION,
            Code.FUNCTION_OVERWRITTEN,
            Code.PARTLY_LOCAL,
            Code.GLOBAL_OVERWRITTEN);

    private static final Set<Code> UNNECESSARY = Set.of(Code.UNUSED_VARIABLE, Code.UNUSED_PARAMETER, Code.UNREACHABLE);

    private final Documents documents;
    private final Linter linter;

    /** The open files whose diagnostics are out of date, the most urgent first. */
    private final SequencedSet<String> stale = new LinkedHashSet<>();

    /** For each open file, the files that its last diagnostics drew on. */
    private final Map<String, Set<String>> inputs = new HashMap<>();

    /** The findings of the files that are not stale. */
    private final Map<SourceFile, List<Finding>> findings = new WeakHashMap<>();

    Diagnostics(Documents documents) {
        this.documents = documents;
        linter = new Linter(documents.workspace.host);
    }

    /** A file has been opened, edited or closed. */
    void changed(String name) {
        stale.addFirst(name);
        inputs.forEach((user, used) -> {
            if (used.contains(name)) {
                stale.add(user);
            }
        });
        stale.retainAll(documents.openNames());
        inputs.keySet().retainAll(documents.openNames());
        findings.keySet().removeIf(file -> stale.contains(file.name()));
    }

    void diskChanged() {
        stale.addAll(documents.openNames());
        findings.clear();
    }

    boolean hasStale() {
        return !stale.isEmpty();
    }

    PublishDiagnosticsParams ofNextStale() {
        SourceFile file = Objects.requireNonNull(documents.workspace.file(stale.removeFirst()));
        inputs.put(file.name(), documents.workspace.programOf(file).names());
        List<Diagnostic> all = new ArrayList<>();
        file.faults.forEach(fault -> all.addAll(of(file, fault)));
        findingsOf(file).forEach(finding -> all.add(of(file, finding)));
        return new PublishDiagnosticsParams(documents.uriOf(file), all, documents.versionOf(file));
    }

    /** None for a file with syntax errors, where most would be about the code that is missing. */
    List<Finding> findingsOf(SourceFile file) {
        return findings.computeIfAbsent(file, _ -> {
            linter.forgetModules();
            return file.faults.isEmpty() ? linter.lint(file.source, file.body) : List.of();
        });
    }

    /** Advice follows its error as a hint on the same text. */
    private List<Diagnostic> of(SourceFile file, Fault fault) {
        Range range = firstLine(file, fault.start(), fault.end());
        Diagnostic error = diagnostic(Code.PARSE_ERROR, range, "syntax error: " + fault.message());
        return fault.advice() == null
                ? List.of(error)
                : List.of(
                        error,
                        new Diagnostic(range, Bytes.toPlatform(fault.advice()), DiagnosticSeverity.Hint, Server.NAME));
    }

    Diagnostic of(SourceFile file, Finding finding) {
        Occurrence name = nameIn(file, finding);
        Span span = finding.span();
        Range range;
        if (name != null) {
            range = documents.rangeOf(name);
        } else if (span != null) {
            range = firstLine(file, span.start(), span.end());
        } else {
            Positions positions = documents.positions(file);
            int start = positions.startOf(finding.line() - 1);
            int end = positions.endOf(finding.line() - 1);
            range = positions.range(
                    end - file.text().substring(start, end).stripLeading().length(), end);
        }
        return diagnostic(finding.code(), range, finding.message());
    }

    /** The binding that a finding is about, or null. */
    static @Nullable Occurrence nameIn(SourceFile file, Finding finding) {
        Span span = finding.span();
        if (span == null || !ABOUT_A_NAME.contains(finding.code())) {
            return null;
        }
        String name = finding.message().split("'", 3)[1];
        return file.occurrencesIn(span).stream()
                .filter(occurrence -> occurrence.binds() && occurrence.name.equals(name))
                .filter(occurrence -> finding.code() != Code.UNUSED_PARAMETER || occurrence.role == Role.PARAMETER)
                .findFirst()
                .orElse(null);
    }

    private Range firstLine(SourceFile file, int start, int end) {
        Positions positions = documents.positions(file);
        int lineEnd = positions.endOf(positions.lineOf(start));
        return positions.range(Math.min(start, lineEnd), Math.min(end, lineEnd));
    }

    private static Diagnostic diagnostic(Code code, Range range, String message) {
        DiagnosticSeverity severity = switch (code.severity()) {
            case ERROR -> DiagnosticSeverity.Error;
            case WARNING -> DiagnosticSeverity.Warning;
            case HINT -> DiagnosticSeverity.Hint;
        };
        Diagnostic diagnostic = new Diagnostic(range, Bytes.toPlatform(message), severity, Server.NAME, code.id());
        if (UNNECESSARY.contains(code)) {
            diagnostic.setTags(List.of(DiagnosticTag.Unnecessary));
        }
        return diagnostic;
    }
}
