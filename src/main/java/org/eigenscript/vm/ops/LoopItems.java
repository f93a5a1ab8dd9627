package org.eigenscript.vm.ops;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;

/** Turns the source of a {@code for} into something whose items can be read by position. */
public final class LoopItems {
    private static final int FIRST_NON_ASCII = 0x80;

    private LoopItems() {}

    /** See {@code Op.LOOP_ITEMS}. */
    public static long of(Caller caller, long source, boolean takesPairs) {
        Heap heap = caller.heap();
        if (takesPairs && !Value.isList(source) && !Value.isDict(source)) {
            throw ScriptError.type(
                    "'for' with two variables requires a dict or a list of pairs, got " + Value.typeName(source));
        }
        if (Value.isList(source) || Value.isBuffer(source) || (Value.isString(source) && isAscii(heap, source))) {
            return heap.retain(source);
        }
        if (!Value.isDict(source) && !Value.isString(source)) {
            throw ScriptError.type("'for' requires a list, buffer, dict or string, got " + Value.typeName(source));
        }
        int mark = heap.heldCount();
        try {
            return heap.retain(Value.isDict(source) ? heldKeys(heap, source) : heldCharacters(heap, source));
        } finally {
            heap.releaseHeld(mark);
        }
    }

    private static boolean isAscii(Heap heap, long string) {
        for (int i = 0, length = Strings.length(string); i < length; i++) {
            heap.checkStop(i);
            if (Strings.byteAt(string, i) >= FIRST_NON_ASCII) {
                return false;
            }
        }
        return true;
    }

    private static long heldKeys(Heap heap, long dict) {
        long keys = heap.hold(Lists.create(heap, Dicts.size(dict)));
        for (int position = 0, end = Dicts.end(dict); position < end; position++) {
            heap.checkStop(position);
            long key = Dicts.keyAt(dict, position);
            if (key != Value.UNBOUND) {
                Lists.addToFresh(heap, keys, heap.retain(key));
            }
        }
        return keys;
    }

    private static long heldCharacters(Heap heap, long string) {
        int length = Strings.length(string);
        long characters = heap.hold(Lists.create(heap, Characters.count(heap, string, length)));
        for (int at = 0; at < length; ) {
            heap.checkStop();
            int end = Characters.next(string, at);
            Lists.addToFresh(heap, characters, Strings.slice(heap, string, at, end));
            at = end;
        }
        return characters;
    }
}
