package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;

/** The parsed file that the rules inspect, and the findings that they report about it. */
final class Subject {
    /** Joins the two halves of a message. */
    static final String DASH = Bytes.fromPlatform(" — ");

    final Source source;
    final List<Stmt> body;
    final Nodes nodes;

    /** The nodes that run at the top level. */
    final Nodes topLevel;

    final Bindings bindings = new Bindings();
    final List<Finding> findings = new ArrayList<>();

    /** The names that {@code define} and {@code import} bind, each with what it stands for, and those that anything else does. */
    private final Map<String, Set<String>> meanings = new HashMap<>();

    private final Set<String> variables = new HashSet<>();
    private final int[] lineFeeds;

    Subject(Source source, List<Stmt> body) {
        this.source = source;
        this.body = body;
        nodes = Nodes.of(body);
        topLevel = Nodes.outsideFunctions(body);
        for (Stmt statement : nodes.statements()) {
            switch (statement) {
                case Stmt.Assign assign -> variables.add(assign.target().id());
                case Stmt.Destructure pattern -> pattern.targets().forEach(target -> variables.add(target.id()));
                case Stmt.For loop -> variables.addAll(loop.variables().ids());
                case Stmt.Try attempt -> variables.add(Bindings.caughtName(attempt));
                case Stmt.Import module ->
                    noteMeaning(module.name(), module.path().contains(".") ? "/" : module.module());
                case Stmt.Define define -> {
                    noteMeaning(
                            define.function().name(),
                            String.valueOf(define.span().start()));
                    noteParameters(define.function());
                }
                default -> {}
            }
        }
        nodes.expressions(Expr.Lambda.class).forEach(lambda -> noteParameters(lambda.function()));
        nodes.expressions(Expr.Comprehension.class)
                .forEach(list -> variables.addAll(list.variables().ids()));
        String text = source.text();
        lineFeeds = IntStream.range(0, text.length())
                .filter(i -> text.charAt(i) == '\n')
                .toArray();
    }

    /** Whether the file gives a name a meaning of its own, in any scope. */
    boolean binds(String name) {
        return variables.contains(name) || meanings.containsKey(name);
    }

    /** Whether only one {@code define}, or only imports of one module, give a name its meaning anywhere in the file. */
    boolean hasOneMeaning(String name) {
        return meanings.getOrDefault(name, Set.of()).size() == 1 && !variables.contains(name);
    }

    /** The functions whose names have no other meaning. */
    Map<String, FunctionSyntax> functions() {
        Map<String, FunctionSyntax> functions = new HashMap<>();
        for (Stmt.Define define : nodes.statements(Stmt.Define.class)) {
            if (hasOneMeaning(define.function().name())) {
                functions.put(define.function().name(), define.function());
            }
        }
        return functions;
    }

    private void noteMeaning(String name, String meaning) {
        meanings.computeIfAbsent(name, _ -> new HashSet<>()).add(meaning);
    }

    private void noteParameters(FunctionSyntax function) {
        function.parameters().forEach(parameter -> variables.add(parameter.name()));
    }

    int lineAt(int offset) {
        int index = Arrays.binarySearch(lineFeeds, offset);
        return index >= 0 ? index + 1 : -index;
    }

    /** Reports on the line where a node starts. */
    void report(Code code, Span span, String message) {
        report(code, span, span.start(), message);
    }

    /** Reports on the line where a node ends. */
    void reportAtEnd(Code code, Span span, String message) {
        report(code, span, lineAt(span.start()) == lineAt(span.end() - 1) ? span.start() : span.end() - 1, message);
    }

    private void report(Code code, Span span, int offset, String message) {
        findings.add(new Finding(code, source.name(), lineAt(offset), source.characterAt(offset), message, "", span));
    }
}
