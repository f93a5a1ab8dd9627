package org.eigenscript.syntax;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.syntax.tree.Question;

/** The vocabulary: which words are special, derived from the enums that name them. */
final class Words {
    /** The one soft keyword that is not a {@link Question}. */
    static final String AT = "at";

    private static final Map<String, TokenKind> KINDS = kinds();

    private Words() {}

    static TokenKind kindOf(String word) {
        return KINDS.getOrDefault(word, TokenKind.IDENTIFIER);
    }

    static String spelling(Enum<?> word) {
        return word.name().toLowerCase(Locale.ROOT);
    }

    /** The constant that {@code word} spells. Unlike {@code valueOf}, this needs no reflection. */
    static <E extends Enum<E>> E constant(E[] constants, String word) {
        for (E constant : constants) {
            if (constant.name().equalsIgnoreCase(word)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(word);
    }

    private static Map<String, TokenKind> kinds() {
        Map<String, TokenKind> kinds = new HashMap<>();
        for (TokenKind kind : TokenKind.values()) {
            if (kind.isKeyword()) {
                kinds.put(spelling(kind), kind);
            }
        }
        for (Question question : Question.values()) {
            kinds.put(spelling(question), TokenKind.SOFT_KEYWORD);
        }
        kinds.put(AT, TokenKind.SOFT_KEYWORD);
        for (PredicateWord word : PredicateWord.values()) {
            kinds.put(spelling(word), TokenKind.PREDICATE);
        }
        return kinds;
    }
}
