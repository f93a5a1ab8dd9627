package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.NUMBER;
import static org.eigenscript.vm.library.Param.Type.STRING;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.ops.ValueText;

/** These apply to values of several types. */
final class ValueBuiltins {
    private ValueBuiltins() {}

    @Builtin(
            name = "len",
            intrinsic = Intrinsic.LEN,
            doc =
                    "The number of bytes in a string or a text builder, of items in a list or a buffer, or of keys in a dict. Any other type is an error.",
            effect = READS,
            pure = true)
    static int length(long value) {
        if (Value.isList(value)) {
            return Lists.size(value);
        }
        if (Value.isString(value)) {
            return Strings.length(value);
        }
        if (Value.isDict(value)) {
            return Dicts.size(value);
        }
        if (Value.isBuffer(value)) {
            return Buffers.length(value);
        }
        if (Value.is(value, Kind.TEXT_BUILDER)) {
            return TextBuilders.length(value);
        }
        throw ScriptError.type("len: " + Value.typeName(value) + " has no length");
    }

    @Builtin(
            name = "type",
            intrinsic = Intrinsic.TYPE,
            doc =
                    "One of `num`, `bool`, `str`, `list`, `dict`, `buffer`, `text_builder`, `json_raw`, `fn`, `builtin` and `none`.",
            effect = READS,
            pure = true)
    static long type(Heap heap, long value) {
        return Strings.intern(heap, Value.typeLabel(value));
    }

    @Builtin(
            name = "str",
            intrinsic = Intrinsic.STR,
            doc = "The text that `print` shows. Whatever is nested more than 64 deep shows as `[...]`.",
            effect = READS,
            pure = true)
    static long text(Caller caller, long value) {
        return ValueText.string(caller, value);
    }

    @Builtin(
            name = "num",
            intrinsic = Intrinsic.NUM,
            doc =
                    "A number as it is, or the decimal or `0x` number at the start of a string; 0 if none is there. The text `nan` raises `value`.",
            effect = READS,
            pure = true)
    static double number(@Param({NUMBER, STRING}) long value) {
        double number = Value.isString(value) ? NumberText.parse(Strings.bytes(value)) : Value.number(value);
        if (Double.isNaN(number)) {
            throw ScriptError.value("num: the text spells NaN, which no number can be");
        }
        return number;
    }

    @Builtin(
            name = "coalesce",
            doc = "`value`, unless it is null or the empty string; then `fallback`.",
            effect = READS,
            pure = true)
    static long coalesce(Heap heap, long value, long fallback) {
        boolean isMissing = value == Value.NULL || (Value.isString(value) && Strings.length(value) == 0);
        return heap.retain(isMissing ? fallback : value);
    }
}
