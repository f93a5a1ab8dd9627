package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.builtins.text.NumberedTokens;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** A corpus is the tokens of some source files as one vector of numbers, for training a model. */
final class CorpusBuiltins {
    /** How many end-of-file tokens come before each file. */
    private static final int SEPARATORS = 2;

    private CorpusBuiltins() {}

    @Builtin(
            name = "build_corpus",
            effect = READS,
            doc =
                    "Writes the tokens of `files` as a tensor file and their vocabulary as JSON, and returns `[tokens, distinct names, files read]`; null when it cannot write. The `top_n` commonest names get a number each. With `slots`, builtins do instead, and other names take turns in that many numbers. Integers below `ints` get one too. `counts_path` receives how often each name occurs.")
    static long build(
            Caller caller,
            @Param(LIST) long files,
            double topN,
            String streamPath,
            String vocabPath,
            @Param(optional = true) String countsPath,
            @Param(optional = true) double slots,
            @Param(optional = true) double ints) {
        List<String> sources = readSources(caller, files);
        // Each source is split twice, because its tokens take far more room than its text.
        Map<String, Integer> counts = new LinkedHashMap<>();
        long total = 0;
        for (String source : sources) {
            total += SEPARATORS + countNames(caller.heap(), source, counts);
        }
        List<String> ranked = new ArrayList<>(counts.keySet());
        ranked.sort(Comparator.comparingInt(name -> -counts.getOrDefault(name, 0)));
        int slotCount = Sizes.count("build_corpus", slots);
        Vocabulary vocabulary = new Vocabulary(
                slotCount > 0
                        ? builtinsAmong(caller.builtins().declared(), counts.keySet())
                        : ranked.subList(0, Math.clamp((long) topN, 0, ranked.size())),
                slotCount,
                Sizes.count("build_corpus", ints));
        boolean written = writeStream(
                        caller, streamPath, sources, vocabulary, Sizes.count("build_corpus", (double) total))
                && FileBuiltins.write(caller, vocabPath, Bytes.encode(vocabulary.json()), false)
                && (countsPath.isEmpty() || FileBuiltins.write(caller, countsPath, histogram(ranked, counts), false));
        return written ? Numbers.list(caller.heap(), (double) total, counts.size(), sources.size()) : Value.NULL;
    }

    private static List<String> readSources(Caller caller, long files) {
        List<String> sources = new ArrayList<>();
        long held = 0;
        for (int i = 0; i < Lists.size(files); i++) {
            if (Value.isString(Lists.get(files, i))) {
                String path = Strings.text(Lists.get(files, i));
                byte[] bytes = Inputs.file(caller, "build_corpus", path, 1);
                if (bytes == null) {
                    caller.host().console().err("build_corpus: skipping '" + path + "', which cannot be read\n");
                } else {
                    held += bytes.length;
                    Sizes.requireRoom(caller.heap(), (double) held);
                    sources.add(checked(caller.heap(), path, Bytes.decode(bytes)));
                }
            }
        }
        return sources;
    }

    private static String checked(Heap heap, String path, String source) {
        try {
            Lexer.tokenize(Source.of(path, source), heap::checkStopAndYield);
            // An empty text has no tokens at all, but every file of a corpus has to end in one.
            return source.isEmpty() ? " " : source;
        } catch (SyntaxException e) {
            throw new ScriptError(
                    ErrorKind.PARSE, "build_corpus: '" + path + "' line " + e.line() + ": " + e.getMessage());
        }
    }

    /** Returns the number of tokens. */
    private static int countNames(Heap heap, String source, Map<String, Integer> counts) {
        List<NumberedTokens.Entry> tokens = NumberedTokens.of(heap, source);
        for (NumberedTokens.Entry token : tokens) {
            heap.checkStopAndYield();
            if (NumberedTokens.name(token.id()).equals("IDENT")) {
                counts.merge(token.text(), 1, Integer::sum);
            }
        }
        return tokens.size();
    }

    private static List<String> builtinsAmong(BuiltinLibrary table, Set<String> names) {

        Set<String> builtins = new HashSet<>();
        for (int id = 0; id < table.count(); id++) {
            builtins.add(table.name(id));
        }
        return names.stream().filter(builtins::contains).toList();
    }

    private static boolean writeStream(
            Caller caller, String path, List<String> sources, Vocabulary vocabulary, int total) {
        try (TensorFile file = TensorFile.createVector(caller, path, total)) {
            for (String source : sources) {
                for (int i = 0; i < SEPARATORS; i++) {
                    file.add(caller, vocabulary.baseId("EOF"));
                }
                for (NumberedTokens.Entry token : NumberedTokens.of(caller.heap(), source)) {
                    file.add(caller, vocabulary.encode(token));
                }
            }
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private static byte[] histogram(List<String> ranked, Map<String, Integer> counts) {
        List<String> entries = ranked.stream()
                .map(name -> "[\"" + name + "\", " + counts.get(name) + "]")
                .toList();
        return Bytes.encode(
                "{\"n_idents\": " + entries.size() + ", \"entries\": [" + String.join(", ", entries) + "]}");
    }
}
