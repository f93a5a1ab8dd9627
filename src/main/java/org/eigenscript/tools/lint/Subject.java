package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.tree.Expr;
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

    private final Set<String> bound;
    private final int[] lineFeeds;

    Subject(Source source, List<Stmt> body) {
        this.source = source;
        this.body = body;
        nodes = Nodes.of(body);
        topLevel = Nodes.outsideFunctions(body);
        bound = LoadedNames.globalsOf(body);
        for (Stmt statement : nodes.statements()) {
            switch (statement) {
                case Stmt.Assign assign -> bound.add(assign.target().id());
                case Stmt.For loop -> bound.addAll(loop.variables().ids());
                case Stmt.Try attempt -> bound.add(Bindings.caughtName(attempt));
                case Stmt.Define define -> {
                    bound.add(define.function().name());
                    bound.addAll(bindings.bound(define.function()));
                }
                default -> {}
            }
        }
        nodes.expressions(Expr.Lambda.class).forEach(lambda -> bound.addAll(bindings.bound(lambda.function())));
        nodes.expressions(Expr.Comprehension.class)
                .forEach(list -> bound.addAll(list.variables().ids()));
        String text = source.text();
        lineFeeds = IntStream.range(0, text.length())
                .filter(i -> text.charAt(i) == '\n')
                .toArray();
    }

    /** Whether the file gives a name a meaning of its own, in any scope. */
    boolean binds(String name) {
        return bound.contains(name);
    }

    int lineAt(int offset) {
        int index = Arrays.binarySearch(lineFeeds, offset);
        return index >= 0 ? index + 1 : -index;
    }

    /** Reports on the line where a node starts. */
    void report(Code code, Span span, String message) {
        report(code, lineAt(span.start()), message);
    }

    /** Reports on the line where a node ends. */
    void reportAtEnd(Code code, Span span, String message) {
        report(code, lineAt(span.end() - 1), message);
    }

    void report(Code code, int line, String message) {
        findings.add(new Finding(code, source.name(), line, Span.NO_COLUMN, message));
    }
}
