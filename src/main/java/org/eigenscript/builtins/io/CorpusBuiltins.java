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
import org.eigenscript.vm.library.Builtin.TapeRole;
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
            tape = TapeRole.EFFECT,
            effect = READS,
            doc =
                    "Writes the tokens of `files` as a tensor file and their vocabulary as JSON, and returns `[tokens, distinct names, files read]`. A file that cannot be read or written raises `io`. The `top_n` commonest names get a number each. With `slots`, builtins do instead, and other names take turns in that many numbers. Integers below `ints` get one too. `counts_path`, unless it is null, receives how often each name occurs.")
    static long build(
            Caller caller,
            @Param(LIST) long files,
            double topN,
            String streamPath,
            String vocabPath,
            @Param(optional = true) long countsPath,
            @Param(optional = true) double slots,
            @Param(optional = true) double ints) {
        FileCall stream = new FileCall("build_corpus", streamPath);
        FileCall vocab = new FileCall("build_corpus", vocabPath);
        String histogramPath =
                countsPath == Value.UNBOUND || countsPath == Value.NULL ? "" : path("counts_path", countsPath);
        FileCall histogram = new FileCall("build_corpus", histogramPath);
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
        writeStream(caller, stream, sources, vocabulary, Sizes.count("build_corpus", (double) total));
        vocab.write(caller, Bytes.encode(vocabulary.json()), false);
        if (!histogramPath.isEmpty()) {
            histogram.write(caller, histogram(ranked, counts), false);
        }
        return Numbers.list(caller.heap(), (double) total, counts.size(), sources.size());
    }

    private static String path(String subject, long value) {
        if (!Value.isString(value)) {
            throw ScriptError.type(
                    "build_corpus: " + subject + " must be a string (got " + Value.typeName(value) + ")");
        }
        return Strings.text(value);
    }

    private static List<String> readSources(Caller caller, long files) {
        List<FileCall> calls = new ArrayList<>();
        for (int i = 0; i < Lists.size(files); i++) {
            calls.add(new FileCall("build_corpus", path("item " + i + " of files", Lists.get(files, i))));
        }
        List<String> sources = new ArrayList<>();
        long held = 0;
        for (FileCall file : calls) {
            byte[] bytes = new ReadRequest(file, ReadRequest.NO_CAP).read(caller, 1);
            held += bytes.length;
            Sizes.requireRoom(caller.heap(), (double) held);
            sources.add(checked(caller.heap(), file.path(), Bytes.decode(bytes)));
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

    private static void writeStream(
            Caller caller, FileCall call, List<String> sources, Vocabulary vocabulary, int total) {
        try (TensorFile file = TensorFile.createVector(caller, call.path(), total)) {
            for (String source : sources) {
                for (int i = 0; i < SEPARATORS; i++) {
                    file.add(caller, vocabulary.baseId("EOF"));
                }
                for (NumberedTokens.Entry token : NumberedTokens.of(caller.heap(), source)) {
                    file.add(caller, vocabulary.encode(token));
                }
            }
        } catch (IOException e) {
            throw call.failure("write", e);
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
