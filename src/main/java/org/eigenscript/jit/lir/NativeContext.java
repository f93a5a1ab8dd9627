package org.eigenscript.jit.lir;

import org.eigenscript.heap.alloc.Context;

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

    private static final int HELPER_REGISTERS = SPARE + Long.BYTES;
    private static final int REGISTERS = HELPER_REGISTERS + 16 * Long.BYTES;
    private static final int STUBS = REGISTERS + Registers.COUNT * Long.BYTES;

    /** The top frame's callee has returned {@link #RESULT}. */
    public static final int RETURNED = 0;

    /** The top frame waits at a site for Java's result. */
    public static final int WAITING = 1;

    /** The top frame has set up a call that machine code cannot enter. */
    public static final int CALLING = 2;

    /** The top frame has stopped at {@link #SITE}, and its registers are saved. */
    public static final int STOPPED = 3;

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
        return STUBS + stub.ordinal() * Long.BYTES;
    }
}
