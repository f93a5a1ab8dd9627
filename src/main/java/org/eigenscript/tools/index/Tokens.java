package org.eigenscript.tools.index;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** The tokens of a text, by offset. They give the places of the names that the tree holds only as strings. */
public final class Tokens {
    /** Those that have some text, in order. */
    public final List<Token> all;

    Tokens(List<Token> tokens) {
        all = tokens.stream()
                .filter(token -> token.end() > token.start() && token.kind() != TokenKind.NEWLINE)
                .toList();
    }

    /** The index of the first token that starts at or after an offset, or their number if there is none. */
    public int indexFrom(int offset) {
        int low = 0;
        int high = all.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (all.get(middle).start() < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The token that starts last among those that start before an offset, or null. */
    public @Nullable Token before(int offset) {
        int index = indexFrom(offset);
        return index == 0 ? null : all.get(index - 1);
    }

    /** The end of a stretch, moved past the parentheses that close those opened in it, which a node's span leaves out. */
    public int endOfBrackets(int start, int end) {
        int open = 0;
        int at = indexFrom(start);
        for (; all.get(at).start() < end || open > 0; at++) {
            TokenKind kind = all.get(at).kind();
            open += kind == TokenKind.LEFT_PAREN ? 1 : kind == TokenKind.RIGHT_PAREN ? -1 : 0;
        }
        return all.get(at - 1).end();
    }

    /** The name after {@code define}. */
    Token nameOf(Stmt.Define define) {
        return all.get(indexFrom(define.span().start()) + 1);
    }

    /** The word that an import binds: its alias, or the first of its path. */
    Token nameOf(Stmt.Import module) {
        return all.get(
                module.alias() == null
                        ? indexFrom(module.span().start()) + 1
                        : indexFrom(module.span().end()) - 1);
    }

    /** The names of a function's parameters; none if it has only the implicit one. */
    public List<Token> parametersOf(FunctionSyntax function) {
        int at = indexFrom(function.span().start());
        at += all.get(at).kind() == TokenKind.DEFINE ? 2 : 0;
        if (all.get(at).kind() != TokenKind.LEFT_PAREN
                || !all.get(at + 1).kind().isName()) {
            return List.of();
        }
        List<Token> names = new ArrayList<>();
        for (FunctionSyntax.Parameter parameter : function.parameters()) {
            while (!all.get(at).kind().isName()) {
                at++;
            }
            names.add(all.get(at));
            at = parameter.fallback() == null
                    ? at + 1
                    : indexFrom(parameter.fallback().span().end());
        }
        return names;
    }
}
