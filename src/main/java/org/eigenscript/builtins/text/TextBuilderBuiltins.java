package org.eigenscript.builtins.text;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.TEXT_BUILDER;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.ops.ValueText;

/** A text builder is a string that grows in place. */
final class TextBuilderBuiltins {
    private TextBuilderBuiltins() {}

    @Builtin(name = "text_builder_new", doc = "An empty text builder.", effect = READS, pure = true)
    static long create(Heap heap) {
        return TextBuilders.create(heap);
    }

    @Builtin(
            name = "text_builder_append",
            intrinsic = Intrinsic.TEXT_BUILDER_APPEND,
            doc = "Adds the text of `value` as one part. Returns `builder`.",
            pure = true)
    static long append(Caller caller, @Param(TEXT_BUILDER) long builder, long value) {
        addPart(caller, builder, value);
        return caller.heap().retain(builder);
    }

    @Builtin(
            name = "text_builder_append_line",
            doc = "Adds the text of `value` and a newline, as two parts. Returns `builder`.",
            pure = true)
    static long appendLine(Caller caller, @Param(TEXT_BUILDER) long builder, long value) {
        addPart(caller, builder, value);
        return append(caller, builder, caller.hold(Strings.character(caller.heap(), '\n')));
    }

    @Builtin(
            name = "text_builder_extend",
            doc = "Adds the text of each of the `values` as a part. Returns `builder`.",
            pure = true)
    static long extend(Caller caller, @Param(TEXT_BUILDER) long builder, @Param(LIST) long values) {
        for (int i = 0; i < Lists.size(values); i++) {
            caller.heap().checkStop();
            addPart(caller, builder, Lists.get(values, i));
        }
        return caller.heap().retain(builder);
    }

    private static void addPart(Caller caller, long builder, long value) {
        long text = ValueText.string(caller, value);
        try {
            TextBuilders.append(caller.heap(), builder, text);
        } finally {
            caller.heap().release(text);
        }
    }

    @Builtin(
            name = "text_builder_part_count",
            doc = "The number of parts added since the builder was made or cleared.",
            effect = READS,
            pure = true)
    static double partCount(@Param(TEXT_BUILDER) long builder) {
        return (double) TextBuilders.parts(builder);
    }

    @Builtin(name = "text_builder_clear", doc = "Empties `builder`, and returns it.", pure = true)
    static long clear(Heap heap, @Param(TEXT_BUILDER) long builder) {
        TextBuilders.clear(heap, builder);
        return heap.retain(builder);
    }

    @Builtin(name = "text_builder_to_string", doc = "The text so far, as a string.", effect = READS, pure = true)
    static long text(Heap heap, @Param(TEXT_BUILDER) long builder) {
        return TextBuilders.toString(heap, builder);
    }
}
