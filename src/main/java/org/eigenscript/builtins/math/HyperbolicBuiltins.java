package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;

/** The hyperbolic functions of the `math` module, which take a number or a tensor. */
final class HyperbolicBuiltins {
    private HyperbolicBuiltins() {}

    @Builtin(name = "_math_sinh", doc = "The hyperbolic sine.", effect = READS, pure = true)
    static long sinh(Caller caller, long x) {
        return Elementwise.map(caller, "sinh", Operation.SINH, x, 0);
    }

    @Builtin(name = "_math_cosh", doc = "The hyperbolic cosine.", effect = READS, pure = true)
    static long cosh(Caller caller, long x) {
        return Elementwise.map(caller, "cosh", Operation.COSH, x, 0);
    }

    @Builtin(name = "_math_tanh", doc = "The hyperbolic tangent.", effect = READS, pure = true)
    static long tanh(Caller caller, long x) {
        return Elementwise.map(caller, "tanh", Operation.TANH, x, 0);
    }

    @Builtin(name = "_math_asinh", doc = "The inverse of `sinh`.", effect = READS, pure = true)
    static long asinh(Caller caller, long x) {
        return Elementwise.map(caller, "asinh", Operation.ASINH, x, 0);
    }

    @Builtin(name = "_math_acosh", doc = "The inverse of `cosh`.", effect = READS, pure = true)
    static long acosh(Caller caller, long x) {
        return Elementwise.map(caller, "acosh", Operation.ACOSH, x, 0);
    }

    @Builtin(name = "_math_atanh", doc = "The inverse of `tanh`.", effect = READS, pure = true)
    static long atanh(Caller caller, long x) {
        return Elementwise.map(caller, "atanh", Operation.ATANH, x, 0);
    }
}
