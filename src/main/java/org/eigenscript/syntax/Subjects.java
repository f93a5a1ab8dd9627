package org.eigenscript.syntax;

import java.util.List;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.syntax.tree.Reading;
import org.jspecify.annotations.Nullable;

/** What the observer can be asked about. Only a variable has a past, so an answer about a field's would be made up. */
public final class Subjects {
    private Subjects() {}

    /** Why a call is refused, or null. */
    static @Nullable String fault(Expr.Call call) {
        List<Expr> arguments = call.arguments();
        boolean startsWithName = !arguments.isEmpty() && arguments.getFirst() instanceof Expr.Name;
        if (startsWithName && !call.bracketed()) {
            return null;
        }
        if (call.callee() instanceof Expr.Predicate predicate) {
            return startsWithName
                    ? toleranceFault(predicate.word(), arguments.size())
                    : needsName(Words.spelling(predicate.word()) + " of");
        }
        if (call.callee() instanceof Expr.Name callee) {
            Reading reading = Reading.named(callee.id());
            return reading != null && reading.requiresName() ? needsName(callee.id() + " of") : null;
        }
        return null;
    }

    private static @Nullable String toleranceFault(PredicateWord word, int arguments) {
        String form = "'" + Words.spelling(word) + " of";
        if (!word.takesTolerance()) {
            return form + "' takes a variable name and no tolerance" + SyntaxException.DASH + "write " + form + " x'";
        }
        return arguments == 2 ? null : "expected " + form + " x' or " + form + " [x, tolerance]'";
    }

    /** Why a question is refused, or null. */
    static @Nullable String fault(Expr.Interrogative asked) {
        Expr subject = asked.subject();
        Question question = asked.question();
        if (asked.atLine() != null && !(subject instanceof Expr.Name)) {
            return needsName("at <line>");
        }
        boolean asksAboutPast = question == Question.WHEN || question == Question.WHY || question == Question.HOW;
        return asksAboutPast && (subject instanceof Expr.Field || subject instanceof Expr.Index)
                ? needsName(Words.spelling(question) + " is")
                : null;
    }

    /** The message for a form, such as {@code report of}, whose subject is not a name. */
    public static String needsName(String form) {
        return "'" + form + "' requires a variable name" + SyntaxException.DASH
                + "only a variable has a past, so assign the value to one each time it changes";
    }
}
