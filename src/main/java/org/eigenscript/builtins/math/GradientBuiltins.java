package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.CALLABLE;
import static org.eigenscript.vm.library.Param.Type.LIST;

import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/**
 * A gradient comes from moving each parameter by `eps` both ways, in place, and calling `loss` with null; an update
 * subtracts `rate` times a gradient of the same shape in place, and changes nothing if it raises.
 */
final class GradientBuiltins {
    private GradientBuiltins() {}

    @Builtin(
            name = "numerical_grad",
            doc =
                    "The gradient of `loss` for a tensor of `params`, in its shape. `eps` must be positive, and `loss` must give a number and leave the shape alone.",
            effect = CALLS_BACK,
            pure = true)
    static long gradient(Caller caller, @Param(CALLABLE) long loss, @Param({LIST, BUFFER}) long params, double eps) {
        return new Slopes(caller, "numerical_grad", loss, eps).ofAll(params);
    }

    @Builtin(
            name = "numerical_grad_rows",
            doc = "The gradient for some `rows` of a matrix, with zeros in the others.",
            effect = CALLS_BACK,
            pure = true)
    static long rowGradient(
            Caller caller,
            @Param(CALLABLE) long loss,
            @Param({LIST, BUFFER}) long matrix,
            @Param({LIST, BUFFER}) long rows,
            double eps) {
        return new Slopes(caller, "numerical_grad_rows", loss, eps).ofRows(matrix, rows);
    }

    @Builtin(
            name = "numerical_grad_cols",
            doc = "The gradient for some `cols` of a matrix, with zeros in the others.",
            effect = CALLS_BACK,
            pure = true)
    static long columnGradient(
            Caller caller,
            @Param(CALLABLE) long loss,
            @Param({LIST, BUFFER}) long matrix,
            @Param({LIST, BUFFER}) long cols,
            double eps) {
        return new Slopes(caller, "numerical_grad_cols", loss, eps).ofColumns(matrix, cols);
    }

    @Builtin(name = "sgd_update", doc = "Updates a tensor of `params`, and returns it.", pure = true)
    static long update(
            Caller caller, @Param({LIST, BUFFER}) long params, @Param({LIST, BUFFER}) long grad, double rate) {
        new Descent(caller, "sgd_update", rate).updateAll(params, grad);
        return caller.heap().retain(params);
    }

    @Builtin(name = "sgd_update_rows", doc = "Updates some `rows` of `matrix`, and returns it.", pure = true)
    static long updateRows(
            Caller caller,
            @Param({LIST, BUFFER}) long matrix,
            @Param({LIST, BUFFER}) long grad,
            @Param({LIST, BUFFER}) long rows,
            double rate) {
        new Descent(caller, "sgd_update_rows", rate).updateRows(matrix, grad, rows);
        return caller.heap().retain(matrix);
    }

    @Builtin(name = "sgd_update_cols", doc = "Updates some `cols` of `matrix`, and returns it.", pure = true)
    static long updateColumns(
            Caller caller,
            @Param({LIST, BUFFER}) long matrix,
            @Param({LIST, BUFFER}) long grad,
            @Param({LIST, BUFFER}) long cols,
            double rate) {
        new Descent(caller, "sgd_update_cols", rate).updateColumns(matrix, grad, cols);
        return caller.heap().retain(matrix);
    }
}
