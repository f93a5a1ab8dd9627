package org.eigenscript.bytecode;

/**
 * A {@code try} block. Entering one costs nothing: the unwinder finds it by the pc.
 *
 * @param target where the {@code catch} or the {@code finally} starts
 * @param register receives the error; it and every register above it are dropped first
 * @param isFinally whether the error is only parked in the register, for {@link Op#RETHROW}
 */
public record Handler(int start, int end, int target, int register, boolean isFinally) {
    /** A {@code catch}. */
    public Handler(int start, int end, int target, int register) {
        this(start, end, target, register, false);
    }

    public boolean covers(int pc) {
        return start <= pc && pc < end;
    }
}
