package org.eigenscript.bytecode;

import org.eigenscript.heap.values.Value;

/**
 * How a chunk is called.
 *
 * @param name what traces and printed functions call it
 * @param arity the number of parameters, which are the first registers
 * @param firstDefault the first parameter that has a default, or the arity
 */
public record Signature(String name, int arity, int firstDefault) {
    /** Whether a call with this many arguments hands its one parameter a list of them. */
    public boolean packs(int arguments) {
        return arity == 1 && (arguments > 1 || (arguments == 0 && firstDefault == 1));
    }

    /** What a parameter holds when no argument is passed for it. The callee replaces "unbound" with its default. */
    public long missing(int parameter) {
        return parameter >= firstDefault ? Value.UNBOUND : Value.NULL;
    }
}
