package org.eigenscript.bytecode;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/**
 * What the interpreter has seen a chunk do. It is only a hint: the native tier guards everything that it assumes.
 *
 * <p>{@link #seen} runs parallel to the code. An opcode's place holds the flags below, and an operand's place holds the
 * {@link Types} of its values.
 */
public final class Feedback {
    /** The instruction ran on numbers alone, with no bool among them. */
    public static final int NUMBERS = 1;

    /** An operand or the result was an integer beyond 32 bits. */
    public static final int WIDE = 2;

    /** An operand or the result was not an exact integer. */
    public static final int FRACTION = 4;

    public static final int JUMPED = 8;
    public static final int FELL_THROUGH = 16;

    /** A site met more targets than it has room for, or one that cannot be cached. */
    public static final int MANY_TARGETS = 32;

    /** An index or a dividend was negative, a key was missing, a range's step was not 1, or a call's arguments needed fitting. */
    public static final int IRREGULAR = 64;

    /** A guard that was moved out of a loop failed. */
    public static final int NO_HOISTING = 128;

    /** Guards failed for a reason that feedback does not show, so the instruction takes its general form. */
    public static final int GENERIC = 256;

    /** A store overwrote a heap value. */
    public static final int REPLACED_OBJECT = 512;

    /** A store met an object that other threads can reach. */
    public static final int SHARED = 1024;

    /** A field or a subscript met a module's dict. */
    public static final int MODULE = 2048;

    /** The instruction has run. */
    public static final int RAN = 4096;

    /** Adds up how many targets a site has, so that a new one changes the flags. */
    private static final int TARGET_UNIT = 1 << 16;

    /** The most targets that a field's site notes, and a call's. */
    public static final int MAX_SHAPES = 8;

    public static final int MAX_CALLEES = 32;

    private static final long[] NO_TARGETS = {};

    /** A field's target is a shape's address and this, shifted: the key's position, {@link #ABSENT} or {@link #ADDED}. */
    private static final int POSITION_SHIFT = Value.TAG_SHIFT;

    public static final int ABSENT = 0x100;

    /** The store added the shape's last key to a dict of the shape's parent. */
    public static final int ADDED = 0x101;

    /** A target in a module's dict is the address of the variable's cell, with this added to the key's position. */
    private static final int VARIABLE = 0x200;

    public static final int MAX_VARIABLE_POSITION = 0xFFFF - VARIABLE;

    private static final double MAX_EXACT = 0x1p53;

    public final int[] seen;

    /** For each site, the callees' chunks or builtins of a call, or the shapes or cells of a field. Each array is replaced whole. */
    private final long[][] targets;

    /** How often each site has called a script function, and how often the chunk was called, while it was interpreted. */
    public final int[] calls;

    public int entries;

    /** Of the numbers that have failed a check in optimised code. */
    public Magnitude magnitude = Magnitude.MODERATE;

    /** How often its code has been compiled again because guards kept failing. */
    public int recompilations;

    /** How often its code has been lost to the second write of a global. */
    public int rebindings;

    Feedback(int codeLength, int sites) {
        seen = new int[codeLength];
        targets = new long[sites][];
        Arrays.fill(targets, NO_TARGETS);
        calls = new int[sites];
    }

    /** The flags that describe one number. */
    public static int width(long number) {
        double value = Value.number(number);
        if (Value.of((double) (int) value) == number) {
            return NUMBERS;
        }
        return Math.abs(value) <= MAX_EXACT && Value.of((double) (long) value) == number
                ? NUMBERS | WIDE
                : NUMBERS | FRACTION;
    }

    public static long fieldTarget(long shape, int position) {
        return Value.address(shape) | (long) position << POSITION_SHIFT;
    }

    public static long variableTarget(long cell, int position) {
        return fieldTarget(cell, VARIABLE + position);
    }

    public static boolean isVariable(long target) {
        return positionOf(target) >= VARIABLE;
    }

    public static long cellOf(long target) {
        return Value.pointer(Kind.CELL, Value.address(target));
    }

    public static int variablePositionOf(long target) {
        return positionOf(target) - VARIABLE;
    }

    public static long shapeOf(long target) {
        return Value.pointer(Kind.SHAPE, Value.address(target));
    }

    public static int positionOf(long target) {
        return (int) (target >>> POSITION_SHIFT);
    }

    /** Whether a site has a target, or no room for one. It notes the lack of room. */
    boolean needsNoNote(int pc, int site, long target, int room) {
        long[] known = targets[site];
        for (long other : known) {
            if (other == target) {
                return true;
            }
        }
        if (known.length >= room) {
            seen[pc] |= MANY_TARGETS;
        }
        return known.length >= room;
    }

    /** The chunk must be keeping the target alive. Of two threads that note one at once, one may go unheard. */
    void addTarget(int pc, int site, long target) {
        long[] known = targets[site];
        long[] more = Arrays.copyOf(known, known.length + 1);
        more[known.length] = target;
        VarHandle.releaseFence();
        targets[site] = more;
        seen[pc] += TARGET_UNIT;
    }

    /** How often a site calls, for each run of the chunk, or else for each call that its busiest site makes. */
    public double frequency(int site, boolean perRun) {
        int most = entries;
        for (int i = 0; !perRun && i < calls.length; i++) {
            most = Math.max(most, calls[i]);
        }
        return (double) calls[site] / Math.max(1, most);
    }

    /** The caller must not change the array. */
    public long[] targetsOf(int site) {
        return targets[site];
    }

    /** The one target that a site has met, or 0. */
    public long soleTarget(int pc, int site) {
        long[] known = targets[site];
        return known.length == 1 && (seen[pc] & MANY_TARGETS) == 0 ? known[0] : 0;
    }

    /** A number that changes when more is noted between two pcs. */
    public int digest(int start, int end) {
        int digest = 0;
        for (int i = start; i < end; i++) {
            digest = digest * 0x0100_0193 + seen[i];
        }
        return digest;
    }
}
