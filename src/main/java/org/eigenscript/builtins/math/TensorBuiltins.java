package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.NUMBER;

import org.eigenscript.builtins.bytes.BufferBuiltins;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;

/**
 * A tensor is a number, a list of numbers or a list of rows; in arithmetic, a number goes with every item and a vector
 * with every row as long as itself.
 */
final class TensorBuiltins {
    private TensorBuiltins() {}

    @Builtin(
            name = "add",
            doc = "`a + b`, item by item. It also takes two buffers of one length.",
            effect = READS,
            pure = true)
    static long add(Caller caller, long a, long b) {
        if (!Value.isBuffer(a) || !Value.isBuffer(b) || Buffers.length(a) != Buffers.length(b)) {
            return Elementwise.combine(caller, Elementwise.Binary.ADD, a, b);
        }
        MathFlags flags = caller.mathFlags();
        Heap heap = caller.heap();
        long sums = Numbers.heldBuffer(caller, Buffers.length(a));
        Buffers.setShape(sums, Buffers.rows(a), Buffers.columns(a));
        for (int i = 0, count = Buffers.length(a); i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                Buffers.set(sums, i, flags.clamp(Buffers.get(a, i) + Buffers.get(b, i)));
            }
        }
        return heap.retain(sums);
    }

    @Builtin(name = "subtract", doc = "`a - b`, item by item.", effect = READS, pure = true)
    static long subtract(Caller caller, long a, long b) {
        return Elementwise.combine(caller, Elementwise.Binary.SUBTRACT, a, b);
    }

    @Builtin(name = "multiply", doc = "`a * b`, item by item.", effect = READS, pure = true)
    static long multiply(Caller caller, long a, long b) {
        return Elementwise.combine(caller, Elementwise.Binary.MULTIPLY, a, b);
    }

    @Builtin(
            name = "divide",
            doc = "`a / b`, item by item, with 0 where the divisor is 0.",
            effect = READS,
            pure = true)
    static long divide(Caller caller, long a, long b) {
        return Elementwise.combine(caller, Elementwise.Binary.DIVIDE, a, b);
    }

    @Builtin(name = "negative", doc = "Every number with its sign changed.", effect = READS, pure = true)
    static long negative(Caller caller, long tensor) {
        return Elementwise.map(caller, Elementwise.Unary.NEGATE, tensor);
    }

    @Builtin(
            name = "matmul",
            effect = READS,
            pure = true,
            usage = "matmul requires [A, B]",
            doc =
                    "The matrix product of two lists or of two buffers. A vector is one row, and a list of one row comes back as a vector.")
    static long matmul(Caller caller, long a, long b) {
        boolean buffers = Value.isBuffer(a) && Value.isBuffer(b);
        Matrix left = buffers ? Matrix.ofBuffer(a) : Matrix.ofFilledList(caller, a);
        Matrix right = buffers ? Matrix.ofBuffer(b) : Matrix.ofFilledList(caller, b);
        if (left == null || right == null) {
            throw ScriptError.type(
                    "matmul: expected matrices (got " + Value.typeName(a) + ", " + Value.typeName(b) + ")");
        }
        if (left.columns() != right.rows()) {
            throw ScriptError.value("matmul: incompatible shapes (" + left.rows() + "x" + left.columns()
                    + Bytes.fromPlatform(" · ") + right.rows() + "x" + right.columns() + ")");
        }
        Matrix product = Matrix.create(caller, left.rows(), right.columns(), left.isFlat());
        MatrixProduct.multiply(caller.heap(), left, right, product, caller.mathFlags());
        return buffers ? product.toBuffer(caller.heap()) : product.toList(caller);
    }

    @Builtin(
            name = "dot",
            doc = "The dot product of two buffers, as far as the shorter one reaches.",
            effect = READS,
            pure = true,
            usage = "dot: expected [a, b]")
    static double dot(
            Caller caller,
            @Param(value = BUFFER, error = "dot: expected two buffers") long a,
            @Param(value = BUFFER, error = "dot: expected two buffers") long b) {
        return BufferBuiltins.dot(caller, a, 0, b, 0, Math.min(Buffers.length(a), Buffers.length(b)));
    }

    @Builtin(name = "sum", doc = "The sum of all the numbers of a tensor or a buffer.", effect = READS, pure = true)
    static double sum(Caller caller, long tensor) {
        if (!Value.isBuffer(tensor)) {
            return new Total(caller, "sum", tensor, Total.Of.NUMBERS).sum;
        }
        MathFlags flags = caller.mathFlags();
        Heap heap = caller.heap();
        double sum = 0;
        for (int i = 0, count = Buffers.length(tensor); i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                sum = flags.clamp(sum + Buffers.get(tensor, i));
            }
        }
        return sum;
    }

    @Builtin(
            name = "mean",
            doc = "The mean of all the numbers of a tensor; 0 when it has none.",
            effect = READS,
            pure = true)
    static double mean(Caller caller, long tensor) {
        Total total = new Total(caller, "mean", tensor, Total.Of.NUMBERS_UNCLAMPED);
        return total.count == 0 ? 0 : total.sum / total.count;
    }

    @Builtin(name = "norm", doc = "The Euclidean length of a tensor or a buffer.", effect = READS, pure = true)
    static double norm(Caller caller, long tensor) {
        return Math.sqrt(
                Value.isBuffer(tensor)
                        ? BufferBuiltins.dot(caller, tensor, 0, tensor, 0, Buffers.length(tensor))
                        : new Total(caller, "norm", tensor, Total.Of.SQUARES).sum);
    }

    /** Adds up the numbers of a tensor, or their squares, and passes over other values. */
    private static final class Total {
        /** A mean is divided after it is added up, so its sum may pass the ceiling. */
        enum Of {
            NUMBERS,
            NUMBERS_UNCLAMPED,
            SQUARES
        }

        private final Heap heap;
        private final MathFlags flags;
        private final Of terms;
        private boolean sawOtherValue;
        double sum;
        long count;

        Total(Caller caller, String builtin, long tensor, Of terms) {
            this.heap = caller.heap();
            this.flags = caller.mathFlags();
            this.terms = terms;
            add(tensor, 0);
            if (count == 0 && sawOtherValue) {
                Arguments.refuseIfStrict(caller, builtin + ": expected a number or a list of numbers");
            }
        }

        private void add(long value, int depth) {
            if (Value.isNumber(value)) {
                double number = Value.number(value);
                sum += terms == Of.SQUARES ? flags.clamp(number * number) : number;
                if (terms != Of.NUMBERS_UNCLAMPED) {
                    sum = flags.clamp(sum);
                }
                count++;
            } else if (Value.isList(value)) {
                Elementwise.checkDepth(depth);
                for (int i = 0, size = Lists.size(value); i < size; i++) {
                    heap.checkStop(i);
                    add(Lists.get(value, i), depth + 1);
                }
            } else {
                sawOtherValue = true;
            }
        }
    }

    @Builtin(
            name = "shape",
            effect = READS,
            pure = true,
            doc = "`[]` for a number, `[length]` for a vector and `[rows, cols]` for a matrix, as a list or a buffer.")
    static long shape(Heap heap, @Param({NUMBER, LIST, BUFFER}) long tensor) {
        if (Value.isNumber(tensor)) {
            return Numbers.list(heap);
        }
        if (Value.isBuffer(tensor)) {
            Matrix matrix = Matrix.ofBuffer(tensor);
            return matrix.isFlat()
                    ? Numbers.list(heap, matrix.columns())
                    : Numbers.list(heap, matrix.rows(), matrix.columns());
        }
        return Numbers.hasRows(tensor)
                ? Numbers.list(heap, Lists.size(tensor), Lists.size(Lists.get(tensor, 0)))
                : Numbers.list(heap, Lists.size(tensor));
    }

    @Builtin(
            name = "zeros",
            doc = "A list of `size` zeros, or a matrix of them when `size` is `[rows, cols]`.",
            effect = READS,
            pure = true)
    static long zeros(Caller caller, @Param({NUMBER, LIST}) long size) {
        if (Value.isNumber(size)) {
            return copies(caller, Sizes.count("zeros", Value.number(size)), Value.ZERO);
        }
        if (Lists.size(size) < 2 || !Value.isNumber(Lists.get(size, 0)) || !Value.isNumber(Lists.get(size, 1))) {
            return Value.NULL;
        }
        int rows = Sizes.count("zeros", Numbers.at(size, 0));
        return caller.heap().retain(Numbers.heldZeros(caller, rows, Sizes.count("zeros", Numbers.at(size, 1))));
    }

    @Builtin(name = "zeros_like", doc = "Zeros in the shape of `tensor`.", effect = READS, pure = true)
    static long zerosLike(Caller caller, long tensor) {
        return Elementwise.map(caller, Elementwise.Unary.ZERO, tensor);
    }

    @Builtin(
            name = "random_normal",
            tape = TapeRole.RECORDED,
            effect = READS,
            doc =
                    "A vector or a matrix of normally distributed numbers, with mean 0 and standard deviation `scale`, from the sequence of `random`.")
    static long randomNormal(
            Caller caller, @Window("[length, scale] or [rows, cols, scale]") long arguments, int count) {
        int given = Arguments.spreadCount(arguments, count);
        long items = Arguments.spread(arguments, count);
        if (given != 2 && given != 3) {
            return Value.NULL;
        }
        int rows = given == 2 ? 1 : Sizes.count("random_normal", Numbers.orZero(Arguments.get(items, 0)));
        int columns = Sizes.count("random_normal", Numbers.orZero(Arguments.get(items, given - 2)));
        double scale = Numbers.orZero(Arguments.get(items, given - 1));
        Sizes.requireRoomForRows(caller.heap(), rows, columns);
        Matrix matrix = Matrix.create(caller, rows, columns, given == 2);
        RandomSequence random = RandomSequence.of(caller);
        for (int i = 0; i < matrix.size(); i++) {
            caller.heap().checkStop(i);
            // The Box-Muller transform.
            double radius = Math.sqrt(-2 * Libm.log(1 - random.nextFraction()));
            double normal = radius * Libm.cos(2 * Math.PI * random.nextFraction());
            Buffers.set(matrix.buffer(), i, caller.mathFlags().clamp(normal * scale));
        }
        return matrix.toList(caller, matrix.isFlat());
    }

    @Builtin(
            name = "fill",
            doc = "A list that holds `value`, itself and not a copy, `count` times.",
            effect = READS,
            pure = true,
            usage = "fill requires [count, value]")
    static long fill(Caller caller, long count, long value) {
        return copies(caller, Sizes.count("fill", Numbers.orZero(count)), value);
    }

    private static long copies(Caller caller, int count, long value) {
        Heap heap = caller.heap();
        long list = Numbers.heldList(caller, count);
        for (int i = 0; i < count; i++) {
            heap.checkStop(i);
            Lists.addToFresh(heap, list, heap.retain(value));
        }
        return heap.retain(list);
    }
}
