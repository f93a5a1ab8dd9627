package org.eigenscript.tools.format;

import java.util.List;
import java.util.Set;
import org.eigenscript.compiler.BuiltinNames;
import org.eigenscript.syntax.Expr;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.Stmt;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.tools.Nodes;

/** Formats a program, and proves that the result is the same program. */
public final class Formatter {
    /** The builtins that take a line number, or run code that may hold one. */
    private static final Set<String> LINE_READERS = Set.of(BuiltinNames.READ_HISTORY, BuiltinNames.EVAL);

    private Formatter() {}

    /**
     * The formatted text, one char per byte.
     *
     * @throws SyntaxException if the source does not parse
     */
    public static String format(Source source) {
        List<Stmt> tree = Parser.parse(source);
        boolean keepsLines = Nodes.of(tree).expressions().stream().anyMatch(Formatter::mayAskAboutLine);
        String formatted = Layout.of(source, keepsLines);
        verify(tree, Source.of(source.name(), formatted), keepsLines);
        return formatted;
    }

    private static boolean mayAskAboutLine(Expr expression) {
        return (expression instanceof Expr.Interrogative asked && asked.atLine() != null)
                || (expression instanceof Expr.Name name && LINE_READERS.contains(name.id()));
    }

    /** A failure here is a fault of the formatter, which must never reach a file. */
    static void verify(List<Stmt> tree, Source formatted, boolean keepsLines) {
        String fault = "formatting would change the meaning of '" + formatted.name() + "'";
        try {
            if (!new TreeComparison(keepsLines).same(tree, Parser.parse(formatted))) {
                throw new IllegalStateException(fault);
            }
        } catch (SyntaxException broken) {
            throw new IllegalStateException(fault, broken);
        }
    }
}
