package org.eigenscript.tools.lsp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Range;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.tools.index.Edit;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Rename;
import org.eigenscript.tools.index.SourceFile;
import org.eigenscript.tools.index.Symbol;
import org.eigenscript.tools.lint.Finding;
import org.jspecify.annotations.Nullable;

/** The edits that answer the linter's findings on some lines. */
final class QuickFixes {
    private static final Pattern SUGGESTION = Pattern.compile("did you mean ['\"](?:\\w+\\.)*(\\w+)['\"]\\?");

    private final SourceFile file;
    private final Documents documents;
    private final Descriptions descriptions;
    private final Diagnostics diagnostics;
    private final Positions positions;
    private final List<CodeAction> actions = new ArrayList<>();

    QuickFixes(SourceFile file, Documents documents, Descriptions descriptions, Diagnostics diagnostics) {
        this.file = file;
        this.documents = documents;
        this.descriptions = descriptions;
        this.diagnostics = diagnostics;
        positions = documents.positions(file);
    }

    List<CodeAction> within(Range range) {
        List<Finding> chosen = diagnostics.findingsOf(file).stream()
                .filter(finding -> {
                    int line =
                            diagnostics.of(file, finding).getRange().getStart().getLine();
                    return range.getStart().getLine() <= line
                            && line <= range.getEnd().getLine();
                })
                .toList();
        for (Finding finding : chosen) {
            if (finding.span() != null) {
                fix(finding, finding.span());
            }
        }
        chosen.forEach(this::allow);
        return actions;
    }

    private void offer(Finding finding, String title, List<Edit> edits) {
        CodeAction action = new CodeAction(Bytes.toPlatform(title));
        action.setKind(CodeActionKind.QuickFix);
        action.setDiagnostics(List.of(diagnostics.of(file, finding)));
        action.setEdit(documents.edit(edits));
        actions.add(action);
    }

    private Edit replace(int start, int end, String text) {
        return new Edit(file, start, end, text);
    }

    private Edit insert(int at, String text) {
        return replace(at, at, text);
    }

    private void fix(Finding finding, Span span) {
        Occurrence name = Diagnostics.nameIn(file, finding);
        switch (finding.code()) {
            case UNUSED_VARIABLE -> removeVariable(finding, name);
            case UNUSED_PARAMETER -> markUnused(finding, name);
            case UNDEFINED_NAME -> {
                respell(finding, span);
                importModule(finding, span);
            }
            case MISSING_MEMBER -> respell(finding, span);
            case FUNCTION_OVERWRITTEN, PARTLY_LOCAL, GLOBAL_OVERWRITTEN -> {
                if (name != null && name.statement() instanceof Stmt.Assign assign && assign.operator() == null) {
                    offer(finding, "Make '" + name.name + "' local", List.of(insert(span.start(), "local ")));
                }
            }
            case ONE_ITEM_ARGUMENTS -> settleBrackets(finding, span);
            case PRINTS_ONLY_PART -> {
                // The statement starts with `print of`.
                Token operand = file.tokens.all.get(file.tokens.indexFrom(span.start()) + 2);
                if (Objects.requireNonNull(file.tokens.before(operand.start())).kind() == TokenKind.OF) {
                    offer(
                            finding,
                            "Print the whole expression",
                            List.of(insert(operand.start(), "("), insert(span.end(), ")")));
                }
            }
            default -> {}
        }
    }

    private void removeVariable(Finding finding, @Nullable Occurrence name) {
        Stmt statement = name == null ? null : name.statement();
        if (name == null
                || !(statement instanceof Stmt.Assign || statement instanceof Stmt.Import)
                || isUsedElsewhere(name)) {
            return;
        }
        Span span = statement.span();
        Edit edit;
        if (statement instanceof Stmt.Assign assign && mayAct(assign.value())) {
            edit = replace(
                    span.start(),
                    file.tokens.all.get(file.tokens.indexFrom(name.end()) + 1).start(),
                    "");
        } else if (file.body.stream().noneMatch(top -> top.span().start() == span.start()) && standsAlone(span)) {
            edit = replace(span.start(), span.end(), "null");
        } else {
            edit = replace(startOfLine(span.start()), positions.startOf(positions.lineOf(span.end()) + 1), "");
        }
        offer(
                finding,
                "Remove unused " + (statement instanceof Stmt.Import ? "import" : "variable") + " '" + name.name + "'",
                List.of(edit));
    }

    private int startOfLine(int offset) {
        return Math.max(file.source.firstOffset(), positions.startOf(positions.lineOf(offset)));
    }

    /** The linter reads one file, but another may import or load it. */
    private boolean isUsedElsewhere(Occurrence name) {
        try {
            Symbol symbol = documents.workspace.programAround(file).symbolOf(name);
            return symbol == null || symbol.occurrences().size() > 1;
        } catch (IOException e) {
            return true;
        }
    }

    private static boolean mayAct(Expr value) {
        return !(value instanceof Expr.Lambda)
                && !Nodes.of(value).expressions(Expr.Call.class).isEmpty();
    }

    /** Whether a statement in a block is all of it. */
    private boolean standsAlone(Span span) {
        Token before = file.tokens.before(span.start());
        int after = file.tokens.indexFrom(span.end());
        return before != null
                && before.kind() == TokenKind.COLON
                && (after == file.tokens.all.size()
                        || file.tokens.all.get(after).column()
                                < file.tokens
                                        .all
                                        .get(file.tokens.indexFrom(span.start()))
                                        .column());
    }

    private void markUnused(Finding finding, @Nullable Occurrence parameter) {
        if (parameter == null) {
            return;
        }
        try {
            String name = "_" + parameter.name;
            Rename rename = new Rename(documents.workspace, documents.workspace.programOf(file), parameter);
            offer(finding, "Rename '" + parameter.name + "' to '" + name + "'", rename.to(name));
        } catch (Rename.Refused e) {
            // Then the finding can only be allowed.
        }
    }

    /** Replaces the last word of a span with the linter's suggestion. */
    private void respell(Finding finding, Span span) {
        Matcher suggestion = SUGGESTION.matcher(finding.message());
        Token word = file.tokens.before(span.end());
        if (word != null && suggestion.find()) {
            offer(
                    finding,
                    "Change to '" + suggestion.group(1) + "'",
                    List.of(replace(word.start(), word.end(), suggestion.group(1))));
        }
    }

    private void importModule(Finding finding, Span span) {
        String name = file.text().substring(span.start(), span.end());
        if (file.text().startsWith(".", span.end())) {
            if (documents.workspace.finderFor(file).findModule(name, file.source) != null) {
                offer(finding, "Import '" + name + "'", List.of(addImport(name)));
            }
            return;
        }
        for (Api.Module module : descriptions.standardModules()) {
            if (module.functions().stream().anyMatch(function -> function.name().equals(name))) {
                useMember(finding, span, module.name(), name);
            }
        }
    }

    private void useMember(Finding finding, Span span, String module, String member) {
        Symbol taken = documents
                .workspace
                .programOf(file)
                .visibleAt(file, span.start())
                .get(module);
        Occurrence binding = taken == null ? null : taken.definition();
        boolean isImported = binding != null
                && binding.statement() instanceof Stmt.Import known
                && known.module().equals(module);
        if (isImported || (taken == null && !descriptions.builtins.containsKey(module))) {
            Edit above = addImport(module);
            String before = isImported || above.start() < span.start() ? "" : above.text();
            Edit qualify = insert(span.start(), before + module + ".");
            offer(
                    finding,
                    "Use '" + module + "." + member + "'",
                    isImported || !before.isEmpty() ? List.of(qualify) : List.of(above, qualify));
        }
    }

    /** It goes after the imports that open the file, or else after the comment that does. */
    private Edit addImport(String module) {
        int line = 0;
        while (file.text().startsWith("#", startOfLine(positions.startOf(line)))) {
            line++;
        }
        // A comment right above the first statement belongs to that, unless it is the interpreter's line.
        if (positions.startOf(line) == file.body.getFirst().span().start()) {
            line = file.text().startsWith("#!") ? 1 : 0;
        }
        for (Stmt statement : file.body) {
            if (!(statement instanceof Stmt.Import)) {
                break;
            }
            line = positions.lineOf(statement.span().end()) + 1;
        }
        return insert(startOfLine(positions.startOf(line)), "import " + module + lineEnding());
    }

    private String lineEnding() {
        return file.text().contains("\r\n") ? "\r\n" : "\n";
    }

    /** Offers both readings of {@code f of [x]}. */
    private void settleBrackets(Finding finding, Span call) {
        int last = file.tokens.indexFrom(call.end()) - 1;
        int first = last;
        for (int depth = 0; first > 0; first--) {
            TokenKind kind = file.tokens.all.get(first).kind();
            depth += kind == TokenKind.RIGHT_BRACKET ? 1 : kind == TokenKind.LEFT_BRACKET ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        Token open = file.tokens.all.get(first);
        if (first == 0 || first == last || file.tokens.all.get(first - 1).kind() != TokenKind.OF) {
            return;
        }
        int end = file.tokens.all.get(last - 1).kind() == TokenKind.COMMA ? last - 1 : last;
        boolean isBare = end == first + 2 && positions.lineOf(open.start()) == positions.lineOf(call.end());
        offer(
                finding,
                "Pass the item",
                List.of(
                        replace(open.start(), open.end(), isBare ? "" : "("),
                        replace(file.tokens.all.get(end).start(), call.end(), isBare ? "" : ")")));
        offer(finding, "Pass a list of one item", List.of(insert(open.start(), "("), insert(call.end(), ")")));
    }

    /** A directive covers its own line and the next, so it goes on a line of its own above, unless that is inside a string. */
    private void allow(Finding finding) {
        int start = startOfLine(positions.startOf(finding.line() - 1));
        Token before = file.tokens.before(start);
        if (finding.span() != null && (before == null || before.end() < start)) {
            String line = file.text().substring(start, positions.endOf(finding.line() - 1));
            String indent =
                    line.substring(0, line.length() - line.stripLeading().length());
            offer(
                    finding,
                    "Allow " + finding.code().id() + " on this line",
                    List.of(insert(
                            start, indent + "# lint: allow " + finding.code().id() + lineEnding())));
        }
    }
}
