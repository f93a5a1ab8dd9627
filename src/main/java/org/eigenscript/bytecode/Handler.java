package org.eigenscript.bytecode;

/**
 * A {@code try} block. Entering one costs nothing: the unwinder finds it by the pc.
 *
 * @param target where the {@code catch} starts
 * @param register receives the error; it and every register above it are dropped first
 */
public record Handler(int start, int end, int target, int register) {
    public boolean covers(int pc) {
        return start <= pc && pc < end;
    }
}
