package org.eigenscript.tools.index;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.compiler.BuiltinNames;
import org.eigenscript.syntax.Language;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Question;
import org.jspecify.annotations.Nullable;

/** The ways in which a file reaches variables other than by spelling them in its code. A rename must not disturb any of them. */
final class Reflection {
    /** A call of {@code eval}, at an offset, with its text if that is a literal. */
    record Eval(int offset, @Nullable String code) {
        /** Whether its code may mention a name, or run further code that does. */
        boolean mayUse(String name) {
            return code == null
                    || Stream.of(
                                    name,
                                    BuiltinNames.EVAL,
                                    BuiltinNames.LOAD_FILE,
                                    BuiltinNames.RUN_BYTECODE,
                                    BuiltinNames.READ_HISTORY,
                                    IMPORT)
                            .anyMatch(word -> hasWord(code, word));
        }
    }

    static final String IMPORT = "import";

    final List<Eval> evals = new ArrayList<>();

    /** The paths of {@code load_file of "path"}. */
    final List<Expr.Str> loads = new ArrayList<>();

    /** The names whose past is asked about. */
    final Set<String> recalled = new HashSet<>();

    /** The subjects of {@code who is}. */
    final List<Occurrence> named = new ArrayList<>();

    /** A builtin that it uses in a way that can reach any variable of the program, or null. */
    @Nullable
    String reachesAll;

    /** One that can reach any global, or null. */
    @Nullable
    String reachesGlobals;

    /** Notes a call of a name. Returns true if that accounts for the name, so that it needs no {@link #noteName}. */
    boolean noteCall(Expr.Call call, String callee) {
        Expr.Str literal =
                call.arguments().size() == 1 && call.arguments().getFirst() instanceof Expr.Str text ? text : null;
        if (callee.equals(BuiltinNames.EVAL)) {
            evals.add(new Eval(call.span().start(), literal == null ? null : literal.value()));
            return true;
        }
        return Bindings.literalPath(call) != null && loads.add(Objects.requireNonNull(literal));
    }

    void noteName(String name) {
        if (name.equals(BuiltinNames.EVAL) || name.equals(BuiltinNames.READ_HISTORY)) {
            reachesAll = name;
        } else if (name.equals(BuiltinNames.LOAD_FILE) || name.equals(BuiltinNames.RUN_BYTECODE)) {
            reachesGlobals = name;
        }
    }

    void noteQuestion(Expr.Interrogative asked, Occurrence subject) {
        if (Bindings.readsHistory(asked)) {
            recalled.add(subject.name);
        }
        if (asked.question() == Question.WHO) {
            named.add(subject);
        }
    }

    static boolean hasWord(String text, String word) {
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
            int end = at + word.length();
            if ((at == 0 || !Language.isWordCharacter(text.charAt(at - 1)))
                    && (end == text.length() || !Language.isWordCharacter(text.charAt(end)))) {
                return true;
            }
        }
        return false;
    }
}
