package org.eigenscript.vm.ops;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.json.JsonQuoting;
import org.eigenscript.platform.text.ByteWords;

/** Bytes on their way to becoming a string. It lives on the Java heap, so a throw leaves nothing to release. */
public final class TextBuffer {

    /** The most bytes that are quoted between two checks for a stop. */
    private static final int LONGEST_RUN = 1 << 20;

    private final Heap heap;
    private byte[] bytes = new byte[64];
    private int length;

    public TextBuffer(Heap heap) {
        this.heap = heap;
    }

    public int length() {
        return length;
    }

    public void truncate(int newLength) {
        length = newLength;
    }

    /** See {@link Heap#checkStop}. */
    public void checkStop() {
        heap.checkStop();
    }

    /** Makes room for more bytes. */
    public void reserve(int more) {
        if (more > bytes.length - length) {
            grow((long) length + more);
        }
    }

    private void grow(long wanted) {
        long most = Math.min(Strings.MAX_LENGTH, heap.space().options().maxBytes());
        if (wanted > most) {
            throw ScriptError.limit("string too long (the limit is " + most + " bytes)");
        }
        try {
            bytes = Arrays.copyOf(bytes, (int) Math.min(most, Math.max(wanted, bytes.length * 2L)));
        } catch (OutOfMemoryError e) {
            throw ScriptError.limit("out of memory (for a string of " + wanted + " bytes)");
        }
    }

    public void addByte(int code) {
        reserve(1);
        bytes[length++] = (byte) code;
    }

    public void add(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[length + i] = (byte) text.charAt(i);
        }
        length += text.length();
    }

    public void add(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, length, to - from);
        length += to - from;
    }

    /** Adds what {@link NumberText#of} gives. */
    public void addNumber(double number) {
        if (bytes.length - length >= NumberText.MAX_LENGTH) {
            length = NumberText.write(number, bytes, length);
        } else {
            add(NumberText.of(number));
        }
    }

    public void addString(long string) {
        addString(string, 0, Strings.length(string));
    }

    /** Adds the bytes of a string between two positions that the caller has checked. */
    public void addString(long string, int from, int to) {
        heap.checkStop();
        reserve(to - from);
        Memory.read(Strings.data(string) + from, bytes, length, to - from);
        length += to - from;
    }

    /** Adds a string in JSON's quotes and escapes. Bytes from 127 up stay as they are. */
    public void addQuoted(long string) {
        int end = Strings.length(string);
        if (end > LONGEST_RUN || end + 2 * Long.BYTES > bytes.length - length) {
            addByte('"');
            finishQuoted(string, 0);
            return;
        }
        // A string starts at a word, so its last word lies within its block.
        long data = Strings.data(string);
        byte[] target = bytes;
        int start = length + 1;
        target[length] = '"';
        int plain = end;
        for (int i = 0; i < end; i += Long.BYTES) {
            long word = Memory.getLong(data + i);
            Memory.putLong(target, start + i, word);
            long marks = JsonQuoting.markEscaped(word);
            if (marks != 0) {
                plain = i + ByteWords.firstMarked(marks);
                break;
            }
        }
        if (plain < end) {
            length = start + plain;
            finishQuoted(string, plain);
        } else {
            target[start + end] = '"';
            length = start + end + 1;
        }
    }

    private void finishQuoted(long string, int from) {
        // The text of a builder can grow meanwhile, by bytes that the loop has not seen.
        int end = Strings.length(string);
        long data = Strings.data(string);
        for (int i = from; i < end; i += addPlain(data + i, end - i)) {
            heap.checkStop();
            if (needsEscape(Memory.getByte(data + i))) {
                add(JsonQuoting.USUAL.escape(Memory.getByte(data + i++)));
            }
        }
        addByte('"');
    }

    private static boolean needsEscape(int code) {
        return code < ' ' || code == '"' || code == '\\';
    }

    /** Adds a run of bytes that need no escape, and returns how many. */
    private int addPlain(long data, int left) {
        reserve(left);
        int most = Math.min(left, LONGEST_RUN);
        byte[] target = bytes;
        int start = length;
        int count = 0;
        for (; count <= most - Long.BYTES; count += Long.BYTES) {
            long word = Memory.getLongUnaligned(data + count);
            if (JsonQuoting.markEscaped(word) != 0) {
                break;
            }
            Memory.putLong(target, start + count, word);
        }
        for (; count < most; count++) {
            int code = Memory.getByte(data + count);
            if (needsEscape(code)) {
                break;
            }
            target[start + count] = (byte) code;
        }
        length = start + count;
        return count;
    }

    /** The bytes as an owned string. */
    public long string() {
        return Strings.of(heap, bytes, 0, length);
    }

    public String text() {
        return new String(bytes, 0, length, StandardCharsets.ISO_8859_1);
    }

    public void writeTo(Console console) {
        console.out(bytes, 0, length);
    }
}
