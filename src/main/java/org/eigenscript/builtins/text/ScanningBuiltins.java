package org.eigenscript.builtins.text;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.STRING;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** These cut text at white space, and skip each line whose first word starts with the first byte of {@code comment}. */
final class ScanningBuiltins {
    private static final int TOKEN_FIELDS = 7;

    private ScanningBuiltins() {}

    @Builtin(
            name = "scan_ints",
            doc = "A list of the words that are integers, as numbers.",
            effect = READS,
            pure = true)
    static long integers(
            Caller caller, @Param(STRING) long text, @Param(optional = true) String comment) {
        Heap heap = caller.heap();
        long numbers = caller.hold(Lists.create(heap, 4));
        WordScanner words = new WordScanner(heap, Strings.bytes(text), comment);
        while (words.advance()) {
            double number = words.integer();
            if (!Double.isNaN(number)) {
                Lists.addToFresh(heap, numbers, Value.of(caller.mathFlags().clamp(number)));
            }
        }
        return heap.retain(numbers);
    }

    @Builtin(
            name = "scan_tokens",
            doc = "A list of `[word, line, column, start, end]`. Lines count from 1, and the others from 0.",
            effect = READS,
            pure = true)
    static long tokens(
            Caller caller, @Param(STRING) long text, @Param(optional = true) String comment) {
        return rows(caller, text, comment, false);
    }

    @Builtin(
            name = "scan_int_tokens",
            doc =
                    "Like `scan_tokens`, with two more items in each row: 1 and the value for an integer, and otherwise 0 and 0.",
            effect = READS,
            pure = true)
    static long integerTokens(
            Caller caller, @Param(STRING) long text, @Param(optional = true) String comment) {
        return rows(caller, text, comment, true);
    }

    private static long rows(Caller caller, long text, String comment, boolean withIntegers) {
        Heap heap = caller.heap();
        long rows = caller.hold(Lists.create(heap, 4));
        WordScanner words = new WordScanner(heap, Strings.bytes(text), comment);
        while (words.advance()) {
            long row = Lists.create(heap, TOKEN_FIELDS);
            // The list owns the row from here on, in case a long word cannot be allocated.
            Lists.addToFresh(heap, rows, row);
            Lists.add(heap, row, Strings.slice(heap, text, words.start(), words.end()));
            Lists.add(heap, row, Value.of(words.line()));
            Lists.add(heap, row, Value.of(words.column()));
            Lists.add(heap, row, Value.of(words.start()));
            Lists.add(heap, row, Value.of(words.end()));
            if (withIntegers) {
                double number = words.integer();
                Lists.add(heap, row, Double.isNaN(number) ? Value.ZERO : Value.ONE);
                Lists.add(
                        heap,
                        row,
                        Double.isNaN(number)
                                ? Value.ZERO
                                : Value.of(caller.mathFlags().clamp(number)));
            }
        }
        return heap.retain(rows);
    }
}
