package org.eigenscript.bytecode;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import org.eigenscript.platform.Bytes;

/**
 * A sequence of numbers, byte strings and other such sequences, with no names or types: it is read in the order in which it
 * was written. The numbers and the text are kept apart, so that a JVM that has only just started takes each in with one copy.
 */
public final class Packed {
    private final int[] words;
    private final int firstWord;
    private final int wordCount;
    private final String text;
    private final int firstChar;
    private final int charCount;

    private Packed(int[] words, int firstWord, int wordCount, String text, int firstChar, int charCount) {
        this.words = words;
        this.firstWord = firstWord;
        this.wordCount = wordCount;
        this.text = text;
        this.firstChar = firstChar;
        this.charCount = charCount;
    }

    /** The inverse of {@link #toBytes}, on a host of the same byte order. */
    public static Packed ofBytes(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        int[] words = new int[in.getInt()];
        in.asIntBuffer().get(words);
        String text = Bytes.decode(Arrays.copyOfRange(bytes, Integer.BYTES * (1 + words.length), bytes.length));
        return new Packed(words, 0, words.length, text, 0, text.length());
    }

    public byte[] toBytes() {
        int textStart = Integer.BYTES * (1 + wordCount);
        ByteBuffer out = ByteBuffer.allocate(textStart + charCount).order(ByteOrder.nativeOrder());
        out.putInt(wordCount).asIntBuffer().put(words, firstWord, wordCount);
        return out.put(textStart, Bytes.encode(chars())).array();
    }

    private String chars() {
        return text.substring(firstChar, firstChar + charCount);
    }

    public boolean isSameAs(Packed other) {
        return Arrays.equals(
                        words,
                        firstWord,
                        firstWord + wordCount,
                        other.words,
                        other.firstWord,
                        other.firstWord + other.wordCount)
                && chars().equals(other.chars());
    }

    /** Writes a sequence. */
    public static final class Writer {
        private int[] words = new int[32];
        private int size;
        private final StringBuilder text = new StringBuilder();

        public void number(int number) {
            if (size == words.length) {
                words = Arrays.copyOf(words, 2 * size);
            }
            words[size++] = number;
        }

        public void wide(long number) {
            number((int) (number >> Integer.SIZE));
            number((int) number);
        }

        public void flag(boolean flag) {
            number(flag ? 1 : 0);
        }

        public void numbers(int[] numbers, int from, int count) {
            number(count);
            if (size + count > words.length) {
                words = Arrays.copyOf(words, 2 * (size + count));
            }
            System.arraycopy(numbers, from, words, size, count);
            size += count;
        }

        public void string(String bytes) {
            number(bytes.length());
            text.append(bytes);
        }

        public void strings(Collection<String> all) {
            number(all.size());
            for (String each : all) {
                string(each);
            }
        }

        public void packed(Packed inner) {
            string(inner.chars());
            numbers(inner.words, inner.firstWord, inner.wordCount);
        }

        public Packed finish() {
            return new Packed(words, 0, size, text.toString(), 0, text.length());
        }
    }

    /** Reads what the method of the same name wrote. */
    public static final class Reader {
        private final int[] words;
        private final String text;
        private int word;
        private int character;

        public Reader(Packed packed) {
            words = packed.words;
            text = packed.text;
            word = packed.firstWord;
            character = packed.firstChar;
        }

        public int number() {
            return words[word++];
        }

        public long wide() {
            return (long) words[word++] << Integer.SIZE | (words[word++] & 0xFFFF_FFFFL);
        }

        public boolean flag() {
            return words[word++] != 0;
        }

        public int[] numbers() {
            int[] numbers = new int[words[word++]];
            System.arraycopy(words, word, numbers, 0, numbers.length);
            word += numbers.length;
            return numbers;
        }

        public String string() {
            int start = character;
            character += words[word++];
            return text.substring(start, character);
        }

        public void strings(Collection<String> into) {
            for (int count = words[word++]; count > 0; count--) {
                into.add(string());
            }
        }

        /** Copies nothing. */
        public Packed packed() {
            int chars = words[word++];
            int count = words[word++];
            Packed inner = new Packed(words, word, count, text, character, chars);
            word += count;
            character += chars;
            return inner;
        }
    }
}
