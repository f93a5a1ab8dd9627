package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.READS;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Kind;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.Arguments;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Builtin.Intrinsic;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.ValueText;
import org.eigenscript.vm.Window;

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
                    "One of `num`, `str`, `list`, `dict`, `buffer`, `text_builder`, `json_raw`, `fn`, `builtin` and `none`.",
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
            doc = "A number as it is, or the decimal or `0x` number at the start of a string. Anything else gives 0.",
            effect = READS,
            pure = true)
    static double number(long value) {
        if (Value.isString(value)) {
            return NumberText.parse(Strings.text(value));
        }
        return Value.isNumber(value) ? Value.number(value) : 0;
    }

    @Builtin(
            name = "coalesce",
            doc = "`value`, unless it is null or the empty string; then `default`.",
            effect = READS,
            pure = true)
    static long coalesce(Caller caller, @Window("[value, default]") long arguments, int count) {
        if (Arguments.spreadCount(arguments, count) < 2) {
            return caller.heap().retain(Arguments.packed(caller, arguments, count));
        }
        long items = Arguments.spread(arguments, count);
        long value = Arguments.get(items, 0);
        boolean isMissing = value == Value.NULL || (Value.isString(value) && Strings.length(value) == 0);
        return caller.heap().retain(isMissing ? Arguments.get(items, 1) : value);
    }
}
