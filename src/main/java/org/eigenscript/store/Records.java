package org.eigenscript.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One collection's index: where each record lies, by key and in order. Each change returns what undoes it. */
final class Records {
    /** Version 0.40 of the C implementation cuts keys to this length, both when it writes and when it looks up. */
    private static final int CUT_KEY_LENGTH = 255;

    /** Where a record's JSON lies. */
    static final class Slot {
        final String key;
        final int length;
        final int checksum;
        long position;

        private Slot previous = this;
        private Slot next = this;

        /** Records of format 1 may share a key. They form a ring in their order, of which the index has the last. */
        private Slot twin = this;

        Slot(String key, long position, int length, int checksum) {
            this.key = key;
            this.position = position;
            this.length = length;
            this.checksum = checksum;
        }
    }

    final String name;

    /** Grows with each collection that a store makes. */
    final long serial;

    long nextId;

    private final Map<String, Slot> lastByKey = new HashMap<>();
    private final Slot ends = new Slot("", 0, 0, 0);
    private int size;
    private long bytes;

    Records(String name, long serial, long nextId) {
        this.name = name;
        this.serial = serial;
        this.nextId = nextId;
        bytes = Entry.headSize(name, "");
    }

    int size() {
        return size;
    }

    /** About what the collection takes in a file that has nothing dead. */
    long bytes() {
        return bytes;
    }

    boolean has(String key) {
        return lastByKey.containsKey(key);
    }

    /** The first record with a key. */
    @Nullable
    Slot find(String key) {
        Slot last = lastByKey.get(key);
        if (last == null && key.length() > CUT_KEY_LENGTH) {
            last = lastByKey.get(key.substring(0, CUT_KEY_LENGTH));
        }
        return last == null ? null : last.twin;
    }

    /** The next number that no record has as its key. */
    String freshKey() {
        long id = nextId;
        while (has(Long.toString(id))) {
            id++;
        }
        return Long.toString(id);
    }

    List<Slot> inOrder() {
        List<Slot> slots = new ArrayList<>(size);
        for (Slot slot = ends.next; !slot.equals(ends); slot = slot.next) {
            slots.add(slot);
        }
        return slots;
    }

    Runnable add(Slot slot) {
        Slot last = lastByKey.put(slot.key, slot);
        if (last != null) {
            slot.twin = last.twin;
            last.twin = slot;
        }
        link(slot, ends.previous);
        return () -> {
            unlink(slot);
            if (last == null) {
                lastByKey.remove(slot.key);
            } else {
                last.twin = slot.twin;
                lastByKey.put(slot.key, last);
            }
        };
    }

    /** @param first what {@link #find} has just given */
    Runnable remove(Slot first) {
        Slot last = lastByKey.getOrDefault(first.key, first);
        if (last.equals(first)) {
            lastByKey.remove(first.key);
        }
        last.twin = first.twin;
        unlink(first);
        return () -> {
            link(first, first.previous);
            last.twin = first;
            lastByKey.put(first.key, last);
        };
    }

    /** The new record goes last, unless another with its key would then hide it. */
    Runnable replace(Slot first, Slot slot) {
        Runnable putBack = remove(first);
        Slot last = lastByKey.get(slot.key);
        Runnable takeOut = last == null ? add(slot) : addAsFirst(slot, last, first.previous);
        return () -> {
            takeOut.run();
            putBack.run();
        };
    }

    private Runnable addAsFirst(Slot slot, Slot last, Slot previous) {
        slot.twin = last.twin;
        last.twin = slot;
        link(slot, previous);
        return () -> {
            unlink(slot);
            last.twin = slot.twin;
        };
    }

    private void link(Slot slot, Slot previous) {
        slot.previous = previous;
        slot.next = previous.next;
        slot.next.previous = slot;
        previous.next = slot;
        size++;
        bytes += (long) Entry.headSize(name, slot.key) + slot.length;
    }

    /** The slot keeps its own links, for an undo. */
    private void unlink(Slot slot) {
        slot.previous.next = slot.next;
        slot.next.previous = slot.previous;
        size--;
        bytes -= (long) Entry.headSize(name, slot.key) + slot.length;
    }
}
