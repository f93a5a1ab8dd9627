package org.eigenscript.tools.debug;

import java.io.IOException;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.eigenscript.vm.modules.ModuleFinder;

/** The text of a program's files, and the lines in them at which it can stop. */
public final class ProgramText {
    private ProgramText() {}

    public static Source read(Host host, String file) {
        try {
            return new ModuleFinder(host).read(file);
        } catch (IOException e) {
            throw new Target.Refusal("cannot read file '" + file + "'");
        }
    }

    /** The lines on which a statement or an {@code elif} starts. */
    public static NavigableSet<Integer> stoppingLines(Source source) {
        NavigableSet<Integer> lines = new TreeSet<>();
        Walk.Visitor visitor = new Walk.Visitor() {
            @Override
            public void expression(Expr expression) {
                Walk.children(expression, this);
            }

            @Override
            public void statement(Stmt statement) {
                lines.add(statement.span().line());
                if (statement instanceof Stmt.If chain) {
                    chain.arms().stream()
                            .skip(1)
                            .map(Stmt.Arm::test)
                            .filter(Objects::nonNull)
                            .forEach(test -> lines.add(test.span().line()));
                }
                Walk.children(statement, this);
            }
        };
        try {
            Parser.parse(source).forEach(visitor::statement);
        } catch (SyntaxException e) {
            throw new Target.Refusal("line " + e.line() + " of the file has a syntax error");
        }
        return lines;
    }
}
