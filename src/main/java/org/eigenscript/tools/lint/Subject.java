package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Source;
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

    private final int[] lineFeeds;

    Subject(Source source, List<Stmt> body) {
        this.source = source;
        this.body = body;
        nodes = Nodes.of(body);
        topLevel = Nodes.outsideFunctions(body);
        String text = source.text();
        lineFeeds = IntStream.range(0, text.length())
                .filter(i -> text.charAt(i) == '\n')
                .toArray();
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
