package org.eigenscript.fuzz;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** Damages byte strings in the ways that editing, truncation and bad disks do. A seed fixes the damage. */
final class Mutator {
    private static final int LONGEST_RUN = 40;

    private final Random random;
    private final List<String> words;

    /** The words are those that mean something to the reader under test. */
    Mutator(long seed, List<String> words) {
        random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
        this.words = words;
    }

    /** The fixed set, unless {@code eigenscript.fuzz.first} and {@code eigenscript.fuzz.count} choose another. */
    static long[] seeds(long usualCount) {
        long first = Long.getLong("eigenscript.fuzz.first", 0);
        return LongStream.range(first, first + Long.getLong("eigenscript.fuzz.count", usualCount))
                .toArray();
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** One or more changes, of any length. */
    String mutate(String original) {
        StringBuilder text = new StringBuilder(original);
        do {
            change(text, original);
        } while (random.nextBoolean());
        return text.toString();
    }

    private void change(StringBuilder text, String original) {
        int from = random.nextInt(text.length() + 1);
        int to = Math.min(text.length(), from + random.nextInt(1 + random.nextInt(LONGEST_RUN)));
        int lineStart = text.lastIndexOf("\n", from - 1) + 1;
        int lineEnd = text.indexOf("\n", from) < 0 ? text.length() : text.indexOf("\n", from) + 1;
        switch (random.nextInt(16)) {
            case 0 -> text.replace(from, from + 1, String.valueOf((char) random.nextInt(256)));
            case 1 -> text.delete(from, to);
            case 2 -> text.setLength(random.nextBoolean() ? from : lineStart);
            case 3 -> text.insert(from, text.substring(from, to).repeat(1 << random.nextInt(4)));
            case 4 -> text.insert(from, any(words).repeat(1 << random.nextInt(12)));
            case 5, 6 -> text.insert(from, any(words));
            case 7, 8 -> text.delete(lineStart, lineEnd);
            case 9, 10 -> text.insert(lineStart, any(original.lines().toList()) + "\n");
            case 11, 12 -> replaceWord(text, from, any(words));
            default -> {
                int other = random.nextInt(original.length());
                replaceWord(text, from, original.substring(startOfWord(original, other), endOfWord(original, other)));
            }
        }
    }

    private static void replaceWord(StringBuilder text, int at, String word) {
        text.replace(startOfWord(text, at), endOfWord(text, at), word);
    }

    private static int startOfWord(CharSequence text, int at) {
        int start = at;
        while (start > 0 && Character.isUnicodeIdentifierPart(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    private static int endOfWord(CharSequence text, int at) {
        int end = at;
        while (end < text.length() && Character.isUnicodeIdentifierPart(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** Changes that leave every offset as it is, and fall near bytes that are not padding. */
    String overwrite(String original) {
        StringBuilder text = new StringBuilder(original);
        do {
            int at;
            do {
                at = random.nextInt(text.length());
            } while (isPadding(original, at));
            String word = switch (random.nextInt(4)) {
                case 0 -> any(words);
                case 1 -> String.valueOf((char) random.nextInt(256));
                case 2 -> String.valueOf((char) random.nextInt(8));
                default -> String.valueOf((char) (text.charAt(at) ^ 1 << random.nextInt(8)));
            };
            text.replace(at, at + word.length(), word);
        } while (random.nextBoolean());
        return text.substring(0, original.length());
    }

    private static boolean isPadding(String text, int at) {
        return at >= Long.BYTES
                && text.substring(at - Long.BYTES, at + 1).chars().allMatch(code -> code == text.charAt(at));
    }
}
