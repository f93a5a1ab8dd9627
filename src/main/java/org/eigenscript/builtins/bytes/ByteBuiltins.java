package org.eigenscript.builtins.bytes;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** Bytes travel as a list or a buffer of numbers, each taken modulo 256. */
final class ByteBuiltins {
    private ByteBuiltins() {}

    @Builtin(
            name = "str_from_bytes",
            doc = "The string with these bytes, up to the first zero.",
            effect = READS,
            pure = true,
            usage = "str_from_bytes: expected a list or buffer of byte values")
    static long string(Heap heap, @Param({LIST, BUFFER}) long bytes) {
        return Numbers.stringOfBytes(heap, Numbers.bytes(heap, bytes));
    }

    @Builtin(
            name = "f64_to_bytes",
            doc = "A list of the eight bytes of `x` in IEEE 754 form, most significant first.",
            effect = READS,
            pure = true)
    static long doubleToBytes(Caller caller, long x) {
        return Numbers.listOfBytes(
                caller,
                ByteBuffer.allocate(Double.BYTES).putDouble(Numbers.orZero(x)).array());
    }

    @Builtin(
            name = "f64_from_bytes",
            doc = "The reverse of `f64_to_bytes`. Missing bytes are zero.",
            effect = READS,
            pure = true,
            usage = "f64_from_bytes: expected a list or buffer of 8 byte values")
    static double doubleFromBytes(Heap heap, @Param({LIST, BUFFER}) long bytes) {
        return ByteBuffer.wrap(Arrays.copyOf(Numbers.bytes(heap, bytes), Double.BYTES))
                .getDouble();
    }

    @Builtin(
            name = "sign_extend",
            effect = READS,
            pure = true,
            usage = "sign_extend: expected [val, bits]",
            doc = "Reads `value`, an unsigned number of 1 to 32 `bits`, as two's complement: 255 in 8 bits is -1.")
    static double signExtend(
            @Param(error = "sign_extend: expected two numbers") double value,
            @Param(error = "sign_extend: expected two numbers") double bits) {
        int width = (int) bits;
        long whole = Libm.toInt64(value);
        if (width < 1 || width > Integer.SIZE || (whole & (1L << (width - 1))) == 0) {
            return value;
        }
        return (double) (whole - (1L << width));
    }
}
