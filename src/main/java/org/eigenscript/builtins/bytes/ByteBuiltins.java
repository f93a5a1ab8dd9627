package org.eigenscript.builtins.bytes;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.nio.ByteBuffer;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** Bytes travel as a list or a buffer of numbers, each taken modulo 256. */
final class ByteBuiltins {
    private ByteBuiltins() {}

    @Builtin(name = "str_from_bytes", doc = "The string with these bytes.", effect = READS, pure = true)
    static long string(Heap heap, @Param({LIST, BUFFER}) long bytes) {
        return Numbers.stringOfBytes(heap, Numbers.bytes(heap, bytes));
    }

    @Builtin(
            name = "f64_to_bytes",
            doc = "A list of the eight bytes of `x` in IEEE 754 form, most significant first.",
            effect = READS,
            pure = true)
    static long doubleToBytes(Caller caller, double x) {
        return Numbers.listOfBytes(
                caller, ByteBuffer.allocate(Double.BYTES).putDouble(x).array());
    }

    @Builtin(
            name = "f64_from_bytes",
            doc =
                    "The reverse of `f64_to_bytes`. Raises `value` unless there are just eight bytes, and for those of a NaN.",
            effect = READS,
            pure = true)
    static double doubleFromBytes(Heap heap, @Param({LIST, BUFFER}) long bytes) {
        byte[] given = Numbers.bytes(heap, bytes);
        if (given.length != Double.BYTES) {
            throw ScriptError.value("f64_from_bytes: a number takes 8 bytes (got " + given.length + ")");
        }
        double number = ByteBuffer.wrap(given).getDouble();
        if (Double.isNaN(number)) {
            throw ScriptError.value("f64_from_bytes: the bytes spell NaN, which no number can be");
        }
        return number;
    }

    @Builtin(
            name = "sign_extend",
            intrinsic = Builtin.Intrinsic.SIGN_EXTEND,
            effect = READS,
            pure = true,
            doc = "Reads the lowest 1 to 32 `bits` of `value` as two's complement: 255 in 8 bits is -1.")
    static double signExtend(double value, double bits) {
        if (bits < 1 || bits > Integer.SIZE || bits != Math.rint(bits)) {
            throw ScriptError.value(
                    "sign_extend: bits must be a whole number from 1 to 32 (got " + NumberText.inMessage(bits) + ")");
        }
        int above = Long.SIZE - (int) bits;
        return (double) ((Libm.toInt64(value) << above) >> above);
    }
}
