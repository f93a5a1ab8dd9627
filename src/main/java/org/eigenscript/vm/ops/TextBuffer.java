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

/** Bytes on their way to becoming a string. It lives on the Java heap, so a throw leaves nothing to release. */
public final class TextBuffer {

    /** A decimal of at most 15 digits is the only one so short that reads as its double, so it needs no search. */
    private static final int SHORT_PLACES = 4;

    private static final double SHORT_SCALE = 1e4;
    private static final double SHORT_LIMIT = 1e11;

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

    private void reserve(int more) {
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
        double size = Math.abs(number);
        long digits = (long) (size * SHORT_SCALE + 0.5);
        if (size >= SHORT_LIMIT || digits / SHORT_SCALE != size) {
            add(NumberText.of(number));
            return;
        }
        int places = SHORT_PLACES;
        if (size == (long) size) {
            digits = (long) size;
            places = 0;
        }
        while (places > 0 && digits % 10 == 0) {
            digits /= 10;
            places--;
        }
        if (number < 0) {
            addByte('-');
        }
        addDecimal(digits, places);
    }

    /** Adds digits with a point before the last few, if any. */
    private void addDecimal(long digits, int places) {
        int count = 1;
        for (long bound = 10; bound <= digits; bound *= 10) {
            count++;
        }
        int width = places == 0 ? count : Math.max(count, places + 1) + 1;
        reserve(width);
        long rest = digits;
        for (int i = 0; i < width; i++) {
            if (places > 0 && i == places) {
                bytes[length + width - 1 - i] = '.';
            } else {
                bytes[length + width - 1 - i] = (byte) ('0' + rest % 10);
                rest /= 10;
            }
        }
        length += width;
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
        addByte('"');
        // The text of a builder can grow meanwhile, by bytes that the loop has not seen.
        int end = Strings.length(string);
        long data = Strings.data(string);
        for (int i = addPlain(data, end); i < end; i += addPlain(data + i, end - i)) {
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
