package org.eigenscript.builtins.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.nio.CharBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Matches in linear time, by way of RE2/J. No other class names that library, so only a search loads it. */
final class LinearRegex implements Regex {
    /** RE2/J refuses larger counts, and recurses along a pattern's instructions. */
    private static final int MAX_SIZE = 1000;

    private final Pattern pattern;
    private boolean hasAssertions;

    LinearRegex(Node tree) {
        StringBuilder syntax = new StringBuilder();
        spell(tree, syntax);
        pattern = Pattern.compile(syntax.toString(), Pattern.LONGEST_MATCH);
    }

    static boolean accepts(Node node) {
        boolean isWordEdge = node.form() == Node.Form.ASSERTION
                && (node.value() == Assertion.WORD_START || node.value() == Assertion.WORD_END);
        if (node.size() > MAX_SIZE || node.form() == Node.Form.BACK_REFERENCE || isWordEdge) {
            return false;
        }
        for (Node part : node.parts()) {
            if (!accepts(part)) {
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
            case CHOICE -> spellParts(node, "", "|", "", out);
            case GROUP -> spellParts(node, "(", "", ")", out);
            case REPEAT ->
                spellParts(
                        node,
                        "(?:",
                        "",
                        "){" + node.value() + "," + (node.most() == Node.UNBOUNDED ? "" : node.most()) + "}",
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

    @Override
    public boolean isSmall() {
        return true;
    }

    @Override
    public Search search(CharSequence text, boolean withGroups) {
        return new Scan(text, withGroups);
    }

    private final class Scan implements Search {
        private final CharSequence text;
        private final Matcher matcher;
        private final int groups;

        Scan(CharSequence text, boolean withGroups) {
            this.text = text;
            matcher = pattern.matcher(text);
            groups = withGroups ? pattern.groupCount() : 0;
        }

        @Override
        public int @Nullable [] find(int from) {
            // An assertion must not see the bytes before the search, so it gets a view without them.
            int origin = hasAssertions ? from : 0;
            matcher.reset(origin == 0 ? text : CharBuffer.wrap(text, origin, text.length()));
            if (!matcher.find(from - origin)) {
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
