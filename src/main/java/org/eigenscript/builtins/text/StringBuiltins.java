package org.eigenscript.builtins.text;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.STRING;

import java.security.MessageDigest;
import org.eigenscript.builtins.support.Bounds;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.text.ByteWords;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.ops.ByteSearch;
import org.eigenscript.vm.ops.TextBuffer;
import org.eigenscript.vm.ops.ValueText;

/** Strings are bytes and never change, so positions count bytes and letter case is ASCII's. */
final class StringBuiltins {
    private static final int LARGEST_BYTE = 255;

    private StringBuiltins() {}

    @Builtin(
            name = "char_at",
            intrinsic = Intrinsic.CHAR_AT,
            doc = "The byte at `index` as a string, or `\"\"` if there is none. A negative index counts from the end.",
            effect = READS,
            pure = true)
    static long charAt(Heap heap, @Param(STRING) long text, double index) {
        int length = Strings.length(text);
        int at = (int) index < 0 ? (int) index + length : (int) index;
        return at >= 0 && at < length ? Strings.character(heap, Strings.byteAt(text, at)) : Strings.empty(heap);
    }

    @Builtin(
            name = "ord",
            intrinsic = Intrinsic.ORD,
            doc = "The value of the first byte, or -1 for `\"\"`.",
            effect = READS,
            pure = true)
    static int ord(@Param(STRING) long text) {
        return Strings.length(text) == 0 ? -1 : Strings.byteAt(text, 0);
    }

    @Builtin(
            name = "chr",
            intrinsic = Intrinsic.CHR,
            doc = "The string of one byte. A `code` that is not an integer from 0 to 255 raises `value`.",
            effect = READS,
            pure = true)
    static long chr(Heap heap, double code) {
        if (code < 0 || code > LARGEST_BYTE || code != Math.rint(code)) {
            throw ScriptError.value("chr requires an integer byte in 0..255 (got " + NumberText.inMessage(code)
                    + "); for a codepoint use utf8_encode (lib/utf8.eigs)");
        }
        return Strings.character(heap, (int) code);
    }

    @Builtin(
            name = "substr",
            intrinsic = Intrinsic.SUBSTR,
            doc = "Up to `length` bytes from `start`. A negative `start` counts from the end.",
            effect = READS,
            pure = true)
    static long substring(Heap heap, @Param(STRING) long text, double start, double length) {
        int from = Bounds.within(start, Strings.length(text));
        return Strings.slice(heap, text, from, from + Math.clamp((long) length, 0, Strings.length(text) - from));
    }

    @Builtin(
            name = "trim",
            doc = "`text` without the spaces, tabs and line ends at either end.",
            effect = READS,
            pure = true)
    static long trim(Heap heap, @Param(STRING) long text) {
        int from = 0;
        int to = Strings.length(text);
        while (from < to && isBlank(Strings.byteAt(text, from))) {
            heap.checkStop(from++);
        }
        while (from < to && isBlank(Strings.byteAt(text, to - 1))) {
            heap.checkStop(to--);
        }
        return Strings.slice(heap, text, from, to);
    }

    private static boolean isBlank(int code) {
        return code == ' ' || code == '\t' || code == '\n' || code == '\r';
    }

    @Builtin(name = "str_lower", doc = "`text` with A to Z in lower case.", effect = READS, pure = true)
    static long lower(Heap heap, @Param(STRING) long text) {
        return swapCase(heap, text, 'A', 'Z');
    }

    @Builtin(name = "str_upper", doc = "`text` with a to z in upper case.", effect = READS, pure = true)
    static long upper(Heap heap, @Param(STRING) long text) {
        return swapCase(heap, text, 'a', 'z');
    }

    private static long swapCase(Heap heap, long text, char first, char last) {
        int length = Strings.length(text);
        if (length <= 1) {
            return length == 0
                    ? Strings.empty(heap)
                    : Strings.character(heap, (int) swapCase(Strings.byteAt(text, 0), first, last));
        }
        long swapped = heap.hold(Strings.allocate(heap, length));
        long from = Strings.data(text);
        long to = Strings.data(swapped);
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            heap.checkStop(at);
            Memory.putLong(to + at, swapCase(Memory.getLong(from + at), first, last));
        }
        for (; at < length; at++) {
            Memory.putByte(to + at, (int) swapCase(Memory.getByte(from + at), first, last));
        }
        return heap.retain(swapped);
    }

    /** A mark is two bits above the one that tells the cases apart. */
    private static long swapCase(long word, char first, char last) {
        return word ^ (ByteWords.markEveryBetween(word, first, last) >>> 2);
    }

    @Builtin(
            name = "index_of",
            intrinsic = Intrinsic.INDEX_OF,
            doc = "The position where `needle` first occurs, or -1.",
            effect = READS,
            pure = true)
    static int indexOf(Heap heap, @Param(STRING) long haystack, @Param(STRING) long needle) {
        return ByteSearch.indexOf(heap, haystack, needle, 0);
    }

    @Builtin(
            name = "contains",
            intrinsic = Intrinsic.CONTAINS,
            doc = "Whether `needle` occurs in `haystack`.",
            effect = READS,
            pure = true)
    static boolean contains(Heap heap, @Param(STRING) long haystack, @Param(STRING) long needle) {
        return indexOf(heap, haystack, needle) >= 0;
    }

    @Builtin(
            name = "starts_with",
            intrinsic = Intrinsic.STARTS_WITH,
            doc = "Whether `text` starts with `prefix`.",
            effect = READS,
            pure = true)
    static boolean startsWith(Heap heap, @Param(STRING) long text, @Param(STRING) long prefix) {
        return ByteSearch.occursAt(heap, text, prefix, 0);
    }

    @Builtin(name = "ends_with", doc = "Whether `text` ends with `suffix`.", effect = READS, pure = true)
    static boolean endsWith(Heap heap, @Param(STRING) long text, @Param(STRING) long suffix) {
        return ByteSearch.occursAt(heap, text, suffix, Strings.length(text) - Strings.length(suffix));
    }

    @Builtin(
            name = "secure_equals",
            doc = "Whether the strings are equal. The time that it takes does not show where they differ.",
            effect = READS,
            pure = true)
    static boolean secureEquals(@Param(STRING) long a, @Param(STRING) long b) {
        return MessageDigest.isEqual(Strings.bytes(a), Strings.bytes(b));
    }

    @Builtin(
            name = "split",
            doc =
                    "A list of the pieces between the occurrences of `separator`, which is a space by default. An empty separator raises `value`.",
            effect = READS,
            pure = true)
    static long split(Caller caller, @Param(STRING) long text, @Param(value = STRING, optional = true) long separator) {
        Heap heap = caller.heap();
        long mark = separator == Value.UNBOUND ? caller.hold(Strings.character(heap, ' ')) : separator;
        if (Strings.length(mark) == 0) {
            throw ScriptError.value("split: the separator is empty; for the bytes of a text, index it");
        }
        if (Strings.length(mark) == 1) {
            return Pieces.split(heap, text, Strings.byteAt(mark, 0));
        }
        long pieces = caller.hold(Lists.create(heap, 4));
        int from = 0;
        for (int at = next(heap, text, mark, 0); at >= 0; at = next(heap, text, mark, from)) {
            Lists.addToFresh(heap, pieces, Strings.slice(heap, text, from, at));
            from = at + Strings.length(mark);
        }
        Lists.addToFresh(heap, pieces, Strings.slice(heap, text, from, Strings.length(text)));
        return heap.retain(pieces);
    }

    /** The next place to cut. An empty mark cuts nowhere. */
    private static int next(Heap heap, long text, long mark, int from) {
        heap.checkStop();
        return Strings.length(mark) == 0 ? -1 : ByteSearch.indexOf(heap, text, mark, from);
    }

    @Builtin(name = "join", doc = "The texts of the items, with `separator` between them.", effect = READS, pure = true)
    static long join(Caller caller, @Param(LIST) long list, @Param(STRING) long separator) {
        long joined = Pieces.join(caller.heap(), list, separator);
        if (joined != Value.NULL) {
            return joined;
        }
        TextBuffer out = new TextBuffer(caller.heap());
        boolean separates = Strings.length(separator) > 0;
        for (int i = 0, size = Lists.size(list); i < size; i++) {
            caller.heap().checkStop(i);
            if (separates && i > 0) {
                out.addString(separator);
            }
            ValueText.add(caller, out, Lists.get(list, i));
        }
        return out.string();
    }

    @Builtin(
            name = "str_replace",
            doc =
                    "`text` with `replacement` in the place of each `old`, from left to right. An empty `old` occurs nowhere.",
            effect = READS,
            pure = true)
    static long replace(Heap heap, @Param(STRING) long text, @Param(STRING) long old, @Param(STRING) long replacement) {
        int at = next(heap, text, old, 0);
        if (at < 0) {
            return heap.retain(text);
        }
        TextBuffer out = new TextBuffer(heap);
        out.reserve(Strings.length(text));
        int from = 0;
        for (; at >= 0; at = next(heap, text, old, from)) {
            out.addString(text, from, at);
            out.addString(replacement);
            from = at + Strings.length(old);
        }
        out.addString(text, from, Strings.length(text));
        return out.string();
    }
}
