package org.eigenscript.builtins.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.nio.CharBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Matches in linear time, by way of RE2/J. No other class names that library, so only a search loads it. */
final class LinearRegex {
    /** RE2/J refuses larger counts, and recurses along a pattern's instructions. */
    private static final int MAX_SIZE = 1000;

    /** Bytes of text, times parts of the pattern, that take some milliseconds at worst. */
    private static final int WORK_PER_CHECK = 1 << 20;

    /** So much of a pattern's literal start is enough to pass over most of a text, and is quick to look for in any. */
    private static final int MAX_PREFIX = 8;

    private final Pattern pattern;
    private final int bytesPerCheck;

    /** What every match starts with. */
    private final String prefix;

    private boolean hasAssertions;

    LinearRegex(Node tree) {
        StringBuilder syntax = new StringBuilder();
        spell(tree, syntax);
        pattern = Pattern.compile(syntax.toString(), tree.isOrdered() ? 0 : Pattern.LONGEST_MATCH);
        bytesPerCheck = (int) (WORK_PER_CHECK / tree.size());
        StringBuilder start = new StringBuilder();
        addPrefix(tree, start);
        prefix = start.toString();
    }

    /** Returns whether the node is literal to its end. */
    private static boolean addPrefix(Node node, StringBuilder out) {
        if (node.form() == Node.Form.BYTE && node.bytes().cardinality() == 1 && out.length() < MAX_PREFIX) {
            out.append((char) node.bytes().nextSetBit(0));
            return true;
        }
        boolean isLiteral = node.form() == Node.Form.SEQUENCE
                || node.form() == Node.Form.GROUP
                || (node.form() == Node.Form.CHOICE && node.parts().size() == 1);
        for (int i = 0; isLiteral && i < node.parts().size(); i++) {
            isLiteral = addPrefix(node.parts().get(i), out);
        }
        return isLiteral;
    }

    static boolean accepts(Node tree) {
        return canSpell(tree) && !(tree.isOrdered() && tree.repeatsNothing());
    }

    private static boolean canSpell(Node node) {
        boolean isWordEdge = node.form() == Node.Form.ASSERTION
                && (node.value() == Assertion.WORD_START || node.value() == Assertion.WORD_END);
        if (node.size() > MAX_SIZE || node.form() == Node.Form.BACK_REFERENCE || isWordEdge) {
            return false;
        }
        for (Node part : node.parts()) {
            if (!canSpell(part)) {
                return false;
            }
        }
        return true;
    }

    private void spell(Node node, StringBuilder out) {
        switch (node.form()) {
            case BYTE -> spell(node.bytes(), out);
            case ASSERTION -> {
                hasAssertions = true;
                out.append(Character.isLetter(node.value()) ? "\\" : "").append((char) node.value());
            }
            case SEQUENCE -> spellParts(node, "", "", "", out);
            case CHOICE -> spellParts(node, "(?:", "|", ")", out);
            case GROUP -> spellParts(node, "(", "", ")", out);
            case REPEAT ->
                spellParts(
                        node,
                        "(?:",
                        "",
                        "){" + node.value() + "," + (node.most() == Node.UNBOUNDED ? "" : node.most())
                                + (node.isLazy() ? "}?" : "}"),
                        out);
            case BACK_REFERENCE -> throw new IllegalArgumentException("RE2 has no back-references");
        }
    }

    private void spellParts(Node node, String before, String between, String after, StringBuilder out) {
        out.append(before);
        for (int i = 0; i < node.parts().size(); i++) {
            out.append(i == 0 ? "" : between);
            spell(node.parts().get(i), out);
        }
        out.append(after);
    }

    private static void spell(BitSet bytes, StringBuilder out) {
        // No text holds a char past the bytes, so one stands for the empty set.
        out.append(bytes.isEmpty() ? "[\\x{100}" : "[");
        for (int first = bytes.nextSetBit(0); first >= 0; first = bytes.nextSetBit(bytes.nextClearBit(first))) {
            out.append("\\x{").append(Integer.toHexString(first)).append("}-\\x{");
            out.append(Integer.toHexString(bytes.nextClearBit(first) - 1)).append('}');
        }
        out.append(']');
    }

    /** Starts a search. The check runs now and then, and may throw; it is null if nothing can stop the search. */
    Search search(String text, boolean withGroups, @Nullable Runnable stopCheck) {
        return new Search(text, withGroups, stopCheck);
    }

    /** A text that checks for a stop as it is read, which is the only way into a search of RE2/J's. */
    private final class Watched implements CharSequence {
        private final String text;
        private final Runnable stopCheck;
        private int readsLeft;

        Watched(String text, Runnable stopCheck) {
            this.text = text;
            this.stopCheck = stopCheck;
        }

        /** RE2/J is quick to find a prefix only in a string, so this does it. The end if there is none. */
        int skipToPrefix(int from) {
            for (long at = from; at < text.length(); at += WORK_PER_CHECK) {
                int found =
                        text.indexOf(prefix, (int) at, (int) Math.min(text.length(), at + WORK_PER_CHECK + MAX_PREFIX));
                if (found >= 0) {
                    return found;
                }
                stopCheck.run();
            }
            return text.length();
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            if (--readsLeft < 0) {
                readsLeft = bytesPerCheck;
                stopCheck.run();
            }
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** A search of one text, for one thread. */
    final class Search {
        private final CharSequence text;
        private final Matcher matcher;
        private final int groups;

        Search(String whole, boolean withGroups, @Nullable Runnable stopCheck) {
            text = stopCheck == null ? whole : new Watched(whole, stopCheck);
            matcher = pattern.matcher(text);
            groups = withGroups ? pattern.groupCount() : 0;
        }

        /** The bounds of the first match from a position on, as {@link Scan#bounds} has them, or null. */
        int @Nullable [] find(int textStart, int from) {
            // An assertion must not see the bytes before the text's start, so it gets a view without them.
            int origin = hasAssertions ? textStart : 0;
            matcher.reset(origin == 0 ? text : CharBuffer.wrap(text, origin, text.length()));
            int start = text instanceof Watched watched ? watched.skipToPrefix(from) : from;
            if (!matcher.find(start - origin)) {
                return null;
            }
            int[] bounds = new int[2 * (groups + 1)];
            for (int group = 0; group <= groups; group++) {
                boolean tookPart = matcher.start(group) >= 0;
                bounds[2 * group] = tookPart ? origin + matcher.start(group) : -1;
                bounds[2 * group + 1] = tookPart ? origin + matcher.end(group) : -1;
            }
            return bounds;
        }
    }
}
