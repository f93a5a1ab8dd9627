package org.eigenscript.jit.lir;

import java.util.ArrayList;
import java.util.List;

/**
 * A target's registers. General ones are numbered from 0 and floating-point ones from {@link #FIRST_FLOAT}; any that are
 * not listed are the back end's own.
 *
 * @param general those that the allocator may use, at least eleven; the first carries a call's result
 * @param frame holds the frame pointer
 * @param context holds the address of the thread's {@link Context}
 * @param scratch free between instructions, and untouched by a move, or by a load or a store of a register
 * @param constants any that the target can spare, to hold {@link CommonConstants}
 */
public record Registers(
        List<Integer> general, List<Integer> floats, int frame, int context, int scratch, List<Integer> constants) {
    public static final int FIRST_FLOAT = 32;
    public static final int COUNT = 64;

    public static boolean isFloat(int register) {
        return register >= FIRST_FLOAT;
    }

    /** The registers from the first up to, but not including, the end, in a list that may be added to. */
    public static List<Integer> range(int first, int end) {
        List<Integer> registers = new ArrayList<>();
        for (int register = first; register < end; register++) {
            registers.add(register);
        }
        return registers;
    }

    public int result() {
        return general.getFirst();
    }

    /** Holds the interpreter's place in an image. No shortcut uses it. */
    public int position() {
        return general.getLast();
    }

    /** The same registers, less that one. */
    public Registers ofHandlers() {
        return new Registers(general.subList(0, general.size() - 1), floats, frame, context, scratch, constants);
    }

    /** The register that brings a shortcut the address of its window, and takes back its result. */
    public int shortcutWindow() {
        return result();
    }

    public int shortcutParameter() {
        return general().get(1);
    }
}
