package org.eigenscript.jit.backend;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lays out code made of 32-bit words, with labels and a pool of literals at its end, for any target whose jumps have a
 * short reach. Every reference starts in its shortest form, and grows until all of them reach.
 */
public final class WordCode {
    /** Instructions that depend on how far away something is. */
    public interface Form {
        /** The distance is in bytes, from the first of the words. */
        int[] words(int distance);
    }

    private static final class Reference {
        /** How many plain words come before it. */
        final int position;

        final int target;
        final boolean isLiteral;
        final Form form;
        int length;

        Reference(int position, int target, boolean isLiteral, Form form) {
            this.position = position;
            this.target = target;
            this.isLiteral = isLiteral;
            this.form = form;
        }
    }

    private record Place(int position, int references) {}

    private final int nop;
    private final List<Reference> references = new ArrayList<>();
    private final Map<Long, Integer> literals = new LinkedHashMap<>();
    private Place[] labels = new Place[64];
    private int[] plain = new int[256];
    private int size;

    /** For each reference, and for the end, the words that all earlier references take. */
    private int[] taken = new int[1];

    public WordCode(int nop) {
        this.nop = nop;
    }

    public static boolean fitsSigned(long value, int bits) {
        return value >> (bits - 1) == value >> (Long.SIZE - 1);
    }

    public void emit(int word) {
        if (size == plain.length) {
            plain = Arrays.copyOf(plain, size * 2);
        }
        plain[size++] = word;
    }

    public void place(int label) {
        if (label >= labels.length) {
            labels = Arrays.copyOf(labels, 2 * label);
        }
        labels[label] = new Place(size, references.size());
    }

    public void referToLabel(int label, Form form) {
        references.add(new Reference(size, label, false, form));
    }

    public void referToLiteral(long bits, Form form) {
        literals.putIfAbsent(bits, literals.size());
        references.add(new Reference(size, literals.get(bits), true, form));
    }

    /** Valid once the code is finished. */
    public int offsetOf(int label) {
        if (label >= labels.length || labels[label] == null) {
            throw new IllegalStateException("label " + label + " was never placed");
        }
        return offset(labels[label].position(), labels[label].references());
    }

    private int offset(int position, int earlierReferences) {
        return (position + taken[earlierReferences]) * Integer.BYTES;
    }

    private int pool() {
        return (offset(size, references.size()) + Integer.BYTES) & -Long.BYTES;
    }

    private int[] wordsOf(int index) {
        Reference reference = references.get(index);
        int target = reference.isLiteral ? pool() + reference.target * Long.BYTES : offsetOf(reference.target);
        return reference.form.words(target - offset(reference.position, index));
    }

    private boolean grow() {
        for (int i = 0; i < references.size(); i++) {
            taken[i + 1] = taken[i] + references.get(i).length;
        }
        boolean grew = false;
        for (int i = 0; i < references.size(); i++) {
            int length = wordsOf(i).length;
            if (length > references.get(i).length) {
                references.get(i).length = length;
                grew = true;
            }
        }
        return grew;
    }

    public byte[] finish() {
        taken = new int[references.size() + 1];
        while (grow()) {
            // Each round can push more targets out of reach.
        }
        int end = literals.isEmpty() ? offset(size, references.size()) : pool();
        ByteBuffer out = ByteBuffer.allocate(end + literals.size() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        int copied = 0;
        for (int i = 0; i < references.size(); i++) {
            while (copied < references.get(i).position) {
                out.putInt(plain[copied++]);
            }
            // The pool's alignment can bring a literal back within reach.
            int[] words = wordsOf(i);
            for (int k = 0; k < references.get(i).length; k++) {
                out.putInt(k < words.length ? words[k] : nop);
            }
        }
        while (out.position() < end) {
            out.putInt(copied < size ? plain[copied++] : nop);
        }
        for (long bits : literals.keySet()) {
            out.putLong(bits);
        }
        return out.array();
    }
}
