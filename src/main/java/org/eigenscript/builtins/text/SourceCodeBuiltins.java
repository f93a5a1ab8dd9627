package org.eigenscript.builtins.text;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.List;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;

/** These read EigenScript source without running it. */
final class SourceCodeBuiltins {
    private SourceCodeBuiltins() {}

    @Builtin(
            name = "try_parse",
            doc = "Whether `source` is well formed and has at least one statement.",
            effect = READS,
            pure = true)
    static boolean parses(Heap heap, String source) {
        Sizes.requireRoomToParse(heap, source);
        try {
            return !Parser.parse(Source.of("<try_parse>", source), heap::checkStopAndYield)
                    .isEmpty();
        } catch (SyntaxException e) {
            return false;
        }
    }

    @Builtin(
            name = "tokenize_ids",
            doc = "A list of the numbers of the tokens. Text that does not split into tokens raises `parse`.",
            effect = READS,
            pure = true)
    static long ids(Caller caller, String source) {
        Heap heap = caller.heap();
        Sizes.requireRoomToParse(heap, source);
        List<NumberedTokens.Entry> tokens = NumberedTokens.of(heap, source);
        long ids = Numbers.heldList(caller, tokens.size());
        for (NumberedTokens.Entry token : tokens) {
            heap.checkStop();
            Lists.addToFresh(heap, ids, Value.of(token.id()));
        }
        return heap.retain(ids);
    }

    @Builtin(
            name = "tokenize_with_names",
            doc = "Like `tokenize_ids`, with `[id, text]` for each token. Only names, numbers and strings have a text.",
            effect = READS,
            pure = true)
    static long pairs(Caller caller, String source) {
        Heap heap = caller.heap();
        Sizes.requireRoomToParse(heap, source);
        List<NumberedTokens.Entry> tokens = NumberedTokens.of(heap, source);
        long pairs = caller.hold(Lists.create(heap, tokens.size()));
        for (NumberedTokens.Entry token : tokens) {
            heap.checkStop();
            long text = Strings.of(heap, token.text());
            long pair = Lists.create(heap, 2);
            Lists.addToFresh(heap, pair, Value.of(token.id()));
            Lists.addToFresh(heap, pair, text);
            Lists.addToFresh(heap, pairs, pair);
        }
        return heap.retain(pairs);
    }

    @Builtin(
            name = "token_name",
            doc = "The name of a token's number, such as `IDENT` or `+=`; otherwise `?`.",
            effect = READS,
            pure = true)
    static String name(double id) {
        return NumberedTokens.name((int) id);
    }
}
