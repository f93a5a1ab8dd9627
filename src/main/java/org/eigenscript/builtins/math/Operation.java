package org.eigenscript.builtins.math;

import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.platform.math.Libm;
import org.jspecify.annotations.Nullable;

/** What is done to each number of a tensor, or to each pair. A result may be no script number; {@link Elementwise} deals with that. */
enum Operation {
    ADD(Kernels.Formula.ADD),
    SUBTRACT(Kernels.Formula.SUBTRACT),
    MULTIPLY(Kernels.Formula.MULTIPLY),
    DIVIDE(Kernels.Formula.DIVIDE),
    SQRT(Kernels.Formula.SQUARE_ROOT),
    RECTIFY(Kernels.Formula.RECTIFY),
    DESCEND(Kernels.Formula.DESCEND),
    POWER(null),
    EXP(null),
    LOG(null),
    SINH(null),
    COSH(null),
    TANH(null),
    ASINH(null),
    ACOSH(null),
    ATANH(null),
    ZERO(null);

    /** The same in a kernel, if there is one. */
    final Kernels.@Nullable Formula formula;

    Operation(Kernels.@Nullable Formula formula) {
        this.formula = formula;
    }

    double of(double x, double y, double factor) {
        return switch (this) {
            case ADD -> x + y;
            case SUBTRACT -> x - y;
            case MULTIPLY -> x * y;
            case DIVIDE -> x / y;
            case SQRT -> Math.sqrt(x);
            // Adding zero turns a negative zero positive.
            case RECTIFY -> x < 0 ? x * factor + 0.0 : x;
            case DESCEND -> x - factor * y;
            case POWER -> Libm.pow(x, y);
            case EXP -> Libm.exp(x);
            case LOG -> Libm.log(x);
            case SINH -> Libm.sinh(x);
            case COSH -> Libm.cosh(x);
            case TANH -> Libm.tanh(x);
            case ASINH -> Libm.asinh(x);
            case ACOSH -> Libm.acosh(x);
            case ATANH -> Libm.atanh(x);
            case ZERO -> 0;
        };
    }
}
