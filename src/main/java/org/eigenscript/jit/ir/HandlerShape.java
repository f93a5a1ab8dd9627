package org.eigenscript.jit.ir;

import java.util.List;
import org.eigenscript.vm.library.Builtin;

/**
 * What a handler of the interpreter is built for, beyond the feedback of the chunk that stands for its instruction. That chunk may
 * have a second instruction: a jump on the result of the first.
 *
 * @param modes how each word of the first instruction is read
 * @param intrinsic the builtin that a call is to
 * @param cache what a field's site has remembered
 * @param trustsNumbers whether operands are taken for numbers unchecked. Any other value is a NaN, which fails the result's check.
 * @param resultWidth the widest result that passes, as a flag of {@link Feedback#width}. A wider one is left for Java to note.
 */
public record HandlerShape(
        List<Mode> modes, Builtin.Intrinsic intrinsic, Cache cache, boolean trustsNumbers, int resultWidth) {
    /** The immediate of the parameter that is the address of the VM's short strings. Any greater one is the number of a word. */
    public static final int SHORT_STRINGS = 0;

    public enum Mode {
        /** The word is the value. */
        CONSTANT,
        /** The word names a register. */
        BORROWED,
        /** The word names a register, whose reference the handler takes. */
        CONSUMED,
        /** One of those three, as the instruction's masks say. */
        ANY
    }

    /** A site's word holds a shape, and the immediate's word the position of the key in it. */
    public enum Cache {
        NONE,
        FOUND,
        /** The key is the shape's last, and is added to a dict of the shape's parent. */
        ADDED
    }
}
