package org.eigenscript.builtins.text;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.text.ByteWords;

/** The usual cases of cutting a text and of putting one together. Each measures first, so that it allocates its result once. */
final class Pieces {
    private static final int SHORT = 2 * Long.BYTES;
    private static final int ITEMS_PER_CHECK = 1 << 12;

    private Pieces() {}

    /** A list of the pieces between the occurrences of a byte. */
    static long split(Heap heap, long text, int separator) {
        long data = Strings.data(text);
        int length = Strings.length(text);
        long pattern = ByteWords.spread(separator);
        long pieces = heap.hold(Lists.create(heap, count(heap, data, length, pattern) + 1L));
        int from = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            heap.checkStop();
            for (long marks = ByteWords.markEveryZero(differences(data, at, length, pattern));
                    marks != 0;
                    marks &= marks - 1) {
                int cut = at + ByteWords.firstMarked(marks);
                Lists.addToFresh(heap, pieces, Strings.slice(heap, text, from, cut));
                from = cut + 1;
            }
        }
        Lists.addToFresh(heap, pieces, Strings.slice(heap, text, from, length));
        return heap.retain(pieces);
    }

    private static int count(Heap heap, long data, int length, long pattern) {
        int count = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            heap.checkStop(at);
            count += ByteWords.countMarks(ByteWords.markEveryZero(differences(data, at, length, pattern)));
        }
        return count;
    }

    /** A string starts at a word, so its last word lies within its block. What is past its end counts as different. */
    private static long differences(long data, int at, int length, long pattern) {
        long word = Memory.getLong(data + at) ^ pattern;
        return length - at >= Long.BYTES ? word : word | (-1L << ((length - at) * Byte.SIZE));
    }

    /** The items with a separator between them; or null, unless they are two or more strings that no other thread can change. */
    static long join(Heap heap, long list, long separator) {
        int size = Lists.size(list);
        if (size < 2 || Header.isShared(list)) {
            return Value.NULL;
        }
        long items = Lists.items(list);
        int gap = Strings.length(separator);
        long length = (size - 1L) * gap;
        for (int i = 0; i < size; ) {
            for (int stretch = heap.nextStretch(i, size); i < stretch; i++) {
                long item = Memory.getLong(items + (long) i * Long.BYTES);
                if (!Value.isString(item) || Header.isShared(item)) {
                    return Value.NULL;
                }
                length += Memory.getInt(Value.address(item) + Strings.LENGTH);
            }
        }
        if (length <= 1
                || length > Math.min(Strings.MAX_LENGTH, heap.space().options().maxBytes())) {
            return Value.NULL;
        }
        long joined = heap.hold(Strings.allocate(heap, length));
        copy(heap, items, size, Strings.data(separator), gap, Strings.data(joined), length);
        return heap.retain(joined);
    }

    /** Short pieces go as whole words, whose surplus the next piece overwrites. */
    private static void copy(Heap heap, long items, int size, long separator, int gap, long to, long total) {
        long separatorWord = gap == 0 ? 0 : Memory.getLong(separator);
        long lastShort = gap <= Long.BYTES ? to + total - SHORT - Long.BYTES : 0;
        long next = to;
        for (int i = 0; i < size; i++) {
            long item = Value.address(Memory.getLong(items + (long) i * Long.BYTES));
            int length = Memory.getInt(item + Strings.LENGTH);
            if (length <= SHORT && next <= lastShort && i % ITEMS_PER_CHECK != 0) {
                for (int at = 0; at < length; at += Long.BYTES) {
                    Memory.putLongUnaligned(next + at, Memory.getLong(item + Strings.DATA + at));
                }
                Memory.putLongUnaligned(next + length, separatorWord);
            } else {
                heap.checkStop();
                Memory.copy(item + Strings.DATA, next, length);
                Memory.copy(separator, next + length, i < size - 1 ? gap : 0);
            }
            next += (long) length + gap;
        }
    }
}
