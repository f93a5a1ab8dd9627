package org.eigenscript.vm;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Memory;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Strings;
import org.eigenscript.platform.Console;

/** Bytes on their way to becoming a string. It lives on the Java heap, so a throw leaves nothing to release. */
public final class TextBuffer {
    private static final String HEX_DIGITS = "0123456789abcdef";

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

    private void reserve(int more) {
        if (more > bytes.length - length) {
            grow((long) length + more);
        }
    }

    private void grow(long wanted) {
        long most = Math.min(Strings.MAX_LENGTH, heap.space().options().maxBytes());
        heap.checkStop();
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

    public void addString(long string) {
        addString(string, 0, Strings.length(string));
    }

    /** Adds the bytes of a string between two positions that the caller has checked. */
    public void addString(long string, int from, int to) {
        reserve(to - from);
        Memory.read(Strings.data(string) + from, bytes, length, to - from);
        length += to - from;
    }

    /** Adds a string in JSON's quotes and escapes. Bytes from 127 up stay as they are. */
    public void addQuoted(long string) {
        addByte('"');
        int plain = 0;
        // The text of a builder can grow meanwhile, by bytes that the loop has not seen.
        int end = Strings.length(string);
        for (int i = 0; i < end; i++) {
            int code = Strings.byteAt(string, i);
            if (code < ' ' || code == '"' || code == '\\') {
                addString(string, plain, i);
                addEscape(code);
                plain = i + 1;
            }
        }
        addString(string, plain, end);
        addByte('"');
    }

    private void addEscape(int code) {
        addByte('\\');
        switch (code) {
            case '"', '\\' -> addByte(code);
            case '\n' -> addByte('n');
            case '\r' -> addByte('r');
            case '\t' -> addByte('t');
            default -> {
                add("u00");
                addByte(HEX_DIGITS.charAt(code >> 4));
                addByte(HEX_DIGITS.charAt(code & 0xF));
            }
        }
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
