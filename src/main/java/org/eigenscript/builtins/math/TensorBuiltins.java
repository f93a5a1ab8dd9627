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
import org.eigenscript.heap.NumberRuns;
import org.eigenscript.heap.memory.Memory;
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
 * A tensor is a number, a buffer, a list of numbers or a list of rows; in arithmetic a number goes with every item, a
 * vector goes with every row as long as itself or else gives one number to each row, other shapes that differ raise
 * `value`, and buffers give a buffer unless a list is among the operands.
 */
final class TensorBuiltins {
    private TensorBuiltins() {}

    @Builtin(name = "add", doc = "`a + b`, item by item.", effect = READS, pure = true)
    static long add(Caller caller, long a, long b) {
        return Elementwise.combine(caller, "add", Operation.ADD, a, b);
    }

    @Builtin(name = "subtract", doc = "`a - b`, item by item.", effect = READS, pure = true)
    static long subtract(Caller caller, long a, long b) {
        return Elementwise.combine(caller, "subtract", Operation.SUBTRACT, a, b);
    }

    @Builtin(name = "multiply", doc = "`a * b`, item by item.", effect = READS, pure = true)
    static long multiply(Caller caller, long a, long b) {
        return Elementwise.combine(caller, "multiply", Operation.MULTIPLY, a, b);
    }

    @Builtin(
            name = "divide",
            doc = "`a / b`, item by item. A divisor of 0 raises `value`.",
            effect = READS,
            pure = true)
    static long divide(Caller caller, long a, long b) {
        return Elementwise.combine(caller, "divide", Operation.DIVIDE, a, b);
    }

    @Builtin(name = "negative", doc = "Every number with its sign changed.", effect = READS, pure = true)
    static long negative(Caller caller, long tensor) {
        return Elementwise.map(caller, "negative", Operation.MULTIPLY, tensor, -1);
    }

    @Builtin(
            name = "matmul",
            effect = READS,
            pure = true,
            doc = "The matrix product. A vector is one row, and a list of one row comes back as a vector.")
    static long matmul(Caller caller, @Param({LIST, BUFFER}) long a, @Param({LIST, BUFFER}) long b) {
        return product(caller, "matmul", Matrix.of(caller, "matmul", a), Matrix.of(caller, "matmul", b))
                .toResult(caller, Value.isBuffer(a) && Value.isBuffer(b));
    }

    @Builtin(
            name = "matmul_at",
            effect = READS,
            pure = true,
            doc = "`matmul` with `a` transposed. Two vectors give their outer product.")
    static long matmulAt(Caller caller, @Param({LIST, BUFFER}) long a, @Param({LIST, BUFFER}) long b) {
        Matrix left = Matrix.of(caller, "matmul_at", a).transposed(caller);
        return product(caller, "matmul_at", left, Matrix.of(caller, "matmul_at", b))
                .toResult(caller, Value.isBuffer(a) && Value.isBuffer(b));
    }

    @Builtin(name = "matmul_bt", effect = READS, pure = true, doc = "`matmul` with `b` transposed.")
    static long matmulBt(Caller caller, @Param({LIST, BUFFER}) long a, @Param({LIST, BUFFER}) long b) {
        Matrix left = Matrix.of(caller, "matmul_bt", a);
        return product(
                        caller,
                        "matmul_bt",
                        left,
                        Matrix.of(caller, "matmul_bt", b).transposed(caller))
                .toResult(caller, Value.isBuffer(a) && Value.isBuffer(b));
    }

    private static Matrix product(Caller caller, String builtin, Matrix left, Matrix right) {
        if (left.columns() != right.rows()) {
            throw ScriptError.value(builtin + ": incompatible shapes (" + left.rows() + "x" + left.columns()
                    + Bytes.fromPlatform(" · ") + right.rows() + "x" + right.columns() + ")");
        }
        Matrix product = Matrix.create(caller, left.rows(), right.columns(), left.isFlat());
        MatrixProduct.multiply(caller, builtin, left, right, product);
        return product;
    }

    @Builtin(
            name = "dot",
            doc = "The sum of the products of two tensors' numbers, which must pair up.",
            effect = READS,
            pure = true)
    static double dot(Caller caller, @Param({LIST, BUFFER}) long a, @Param({LIST, BUFFER}) long b) {
        Matrix left = Matrix.of(caller, "dot", a);
        Matrix right = Matrix.of(caller, "dot", b);
        if (!left.pairsWith(right)) {
            throw Tensors.misfit("dot", a, b);
        }
        return BufferBuiltins.dot(caller, left.buffer(), 0, right.buffer(), 0, left.size());
    }

    @Builtin(name = "sum", doc = "The sum of all the numbers of a tensor.", effect = READS, pure = true)
    static double sum(Caller caller, long tensor) {
        return new Total(caller, "sum", tensor, Total.Of.NUMBERS).sum;
    }

    @Builtin(
            name = "mean",
            doc = "The mean of all the numbers of a tensor, which must have one.",
            effect = READS,
            pure = true)
    static double mean(Caller caller, long tensor) {
        Total total = new Total(caller, "mean", tensor, Total.Of.NUMBERS_UNCLAMPED);
        if (total.count == 0) {
            throw ScriptError.value("mean: expected at least one number (got none)");
        }
        return total.sum / total.count;
    }

    @Builtin(name = "norm", doc = "The Euclidean length of a tensor.", effect = READS, pure = true)
    static double norm(Caller caller, long tensor) {
        return Math.sqrt(new Total(caller, "norm", tensor, Total.Of.SQUARES).sum);
    }

    /** Adds up the numbers of a tensor, or their squares. */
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
        private long stray;
        private String placeOfStray = "";
        double sum;
        long count;

        Total(Caller caller, String builtin, long tensor, Of terms) {
            this.heap = caller.heap();
            this.flags = caller.mathFlags();
            this.terms = terms;
            if (!add(tensor, 0)) {
                throw placeOfStray.isEmpty()
                        ? Tensors.notATensor(builtin, stray)
                        : Tensors.notANumber(builtin, placeOfStray, stray);
            }
        }

        /** Returns false at the first value that is no tensor, having noted it and its place. */
        private boolean add(long value, int depth) {
            if (Value.isNumber(value)) {
                addNumber(Value.number(value));
            } else if (Value.isList(value)) {
                Tensors.checkDepth(depth);
                int size = Lists.size(value);
                for (int i = addRun(Lists.items(value), size); i < size; i++) {
                    heap.checkStop(i);
                    if (!add(Lists.get(value, i), depth + 1)) {
                        placeOfStray = Tensors.place(i) + placeOfStray;
                        return false;
                    }
                }
            } else if (Value.isBuffer(value)) {
                int size = Buffers.length(value);
                for (int i = addRun(Buffers.data(value), size); i < size; i++) {
                    heap.checkStop(i);
                    addNumber(Buffers.get(value, i));
                }
            } else {
                stray = value;
                return false;
            }
            return true;
        }

        /** Adds values for as long as they are doubles and nothing passes the ceiling, and returns how many. */
        private int addRun(long values, int size) {
            boolean squares = terms == Of.SQUARES;
            double total = sum;
            int i = 0;
            for (int stretch = 0; i == stretch && i < size; ) {
                for (stretch = heap.nextStretch(i, size); i < stretch; i++) {
                    double number = Memory.getDouble(values + (long) i * Double.BYTES);
                    double next = total + (squares ? number * number : number);
                    if (!(Math.abs(next) <= Value.CEILING)) {
                        break;
                    }
                    total = next;
                }
            }
            sum = total;
            count += i;
            return i;
        }

        private void addNumber(double number) {
            sum += terms == Of.SQUARES ? flags.clamp(number * number) : number;
            if (terms != Of.NUMBERS_UNCLAMPED) {
                sum = flags.clamp(sum);
            }
            count++;
        }
    }

    @Builtin(
            name = "shape",
            effect = READS,
            pure = true,
            doc =
                    "`[]` for a number, `[length]` for a vector and `[rows, cols]` for a matrix, whose rows must be equally long.")
    static long shape(Heap heap, @Param({NUMBER, LIST, BUFFER}) long tensor) {
        if (!Tensors.hasRows(tensor)) {
            return Value.isNumber(tensor) ? Numbers.list(heap) : Numbers.list(heap, Tensors.length(tensor));
        }
        Grid grid = Grid.of("shape", tensor);
        for (int row = 0; Value.isList(tensor) && row < grid.rows(); row++) {
            heap.checkStop(row);
            grid.container(row);
        }
        return Numbers.list(heap, grid.rows(), grid.columns());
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
        if (Lists.size(size) != 2) {
            throw ScriptError.type("zeros: expected a count or [rows, cols] (got " + Lists.size(size) + " items)");
        }
        int rows = Sizes.count("zeros", Tensors.number("zeros", size, 0));
        int columns = Sizes.count("zeros", Tensors.number("zeros", size, 1));
        return caller.heap().retain(Numbers.heldZeros(caller, rows, columns));
    }

    @Builtin(
            name = "zeros_like",
            doc = "Zeros in the shape of `tensor`; a buffer gives a buffer.",
            effect = READS,
            pure = true)
    static long zerosLike(Caller caller, long tensor) {
        return Value.isBuffer(tensor)
                ? caller.heap().retain(Tensors.heldBufferLike(caller, tensor))
                : Elementwise.map(caller, "zeros_like", Operation.ZERO, tensor, 0);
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
            throw ScriptError.type("random_normal takes [length, scale] or [rows, cols, scale]");
        }
        int rows = given == 2 ? 1 : Sizes.count("random_normal", normalArgument(items, 0));
        int columns = Sizes.count("random_normal", normalArgument(items, given - 2));
        double scale = normalArgument(items, given - 1);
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

    private static double normalArgument(long arguments, int index) {
        long argument = Arguments.get(arguments, index);
        if (!Value.isNumber(argument)) {
            throw Tensors.notANumber("random_normal", Tensors.place(index), argument);
        }
        return Value.number(argument);
    }

    @Builtin(
            name = "fill",
            doc =
                    "A list that holds `value`, itself and not a copy, `count` times. Like a `range`, it is empty for a negative count.",
            effect = READS,
            pure = true)
    static long fill(Caller caller, double count, long value) {
        return copies(caller, Sizes.count("fill", Math.max(count, 0)), value);
    }

    private static long copies(Caller caller, int count, long value) {
        Heap heap = caller.heap();
        long list = Numbers.heldList(caller, count);
        if (!Value.isHeap(value)) {
            NumberRuns.fill(heap, list, count, value);
            return heap.retain(list);
        }
        for (int i = 0; i < count; i++) {
            heap.checkStop(i);
            Lists.addToFresh(heap, list, heap.retain(value));
        }
        return heap.retain(list);
    }
}
