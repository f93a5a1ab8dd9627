package org.eigenscript.jit.lir;

import org.eigenscript.heap.alloc.Context;
import org.eigenscript.jit.ir.Shortcut;

/** The native tier's fields in a thread's {@link Context}, and the codes with which machine code returns to Java. */
public final class NativeContext {
    /** The top frame, on the way in and on the way out. */
    public static final int FRAME = Context.NATIVE_AREA;

    /** Where the entry stub jumps. */
    public static final int TARGET = FRAME + Long.BYTES;

    /** int: the site of an exit that saved the registers. */
    public static final int SITE = TARGET + Long.BYTES;

    /** int: under {@code EIGS_DEOPT_STRESS}, how many more guards are reached before one is made to fail. */
    public static final int GUARDS_LEFT = SITE + Integer.BYTES;

    public static final int RESULT = SITE + Long.BYTES;

    /** A helper's two arguments; its result replaces the first. */
    public static final int FIRST_ARGUMENT = RESULT + Long.BYTES;

    public static final int SECOND_ARGUMENT = FIRST_ARGUMENT + Long.BYTES;

    /** Breaks a cycle of moves. */
    public static final int SPARE = SECOND_ARGUMENT + Long.BYTES;

    /** The address in an image at which the interpreter starts, or has stopped. */
    public static final int POSITION = SPARE + Long.BYTES;

    /** The address of the first of the VM's short strings. */
    public static final int SHORT_STRINGS = POSITION + Long.BYTES;

    /** A handler owns no part of its frame, so it has the window of a shortcut here, and the values that it spills. */
    public static final int WINDOW = SHORT_STRINGS + Long.BYTES;

    public static final int SPILLS = WINDOW + (ImageLayout.MAX_VARIADIC + 1) * Long.BYTES;
    public static final int SPILLS_END = SPILLS + 2 * (ImageLayout.MAX_VARIADIC + 1) * Long.BYTES;

    private static final int HELPER_REGISTERS = SPILLS_END;
    private static final int REGISTERS = HELPER_REGISTERS + 16 * Long.BYTES;

    /** The addresses of the stubs, and then of the shortcuts. */
    public static final int ROUTINES = REGISTERS + Registers.COUNT * Long.BYTES;

    private static final int SHORTCUTS = ROUTINES + Stub.values().length * Long.BYTES;

    /** The top frame's callee has returned {@link #RESULT}. */
    public static final int RETURNED = 0;

    /** The top frame waits at a site for Java's result. */
    public static final int WAITING = 1;

    /** The top frame has set up a call that machine code cannot enter. */
    public static final int CALLING = 2;

    /** The top frame has stopped at {@link #SITE}, and its registers are saved. */
    public static final int STOPPED = 3;

    /** The interpreter has left the instruction at {@link #POSITION} to Java, and has done no part of it. */
    public static final int MISSED = 4;

    /** The top frame only holds the arguments of a builtin that its caller wants called. */
    public static final int CALLING_BUILTIN = 5;

    private NativeContext() {}

    public static int register(int register) {
        return REGISTERS + register * Long.BYTES;
    }

    public static int helperRegister(int index) {
        return HELPER_REGISTERS + index * Long.BYTES;
    }

    /** The field that holds a stub's address. */
    @SuppressWarnings("EnumOrdinal")
    public static int stub(Stub stub) {
        return ROUTINES + stub.ordinal() * Long.BYTES;
    }

    @SuppressWarnings("EnumOrdinal")
    public static int shortcut(Shortcut shortcut) {
        return SHORTCUTS + shortcut.ordinal() * Long.BYTES;
    }
}
