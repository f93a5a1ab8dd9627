package org.eigenscript.tools.profile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.WeakHashMap;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.vm.runtime.Sampler;

/** Adds up samples by function, by line and by path of calls. All times are in nanoseconds. */
final class Times implements Sampler.Sink {
    /** The time of one function or line. */
    static final class Row {
        final String label;
        long self;

        /** The part of {@link #self} that passed in machine code, or in the runtime on its behalf. */
        long compiled;

        /** With its callees. */
        long total;

        /** The sample that last added to the total: a recursive function counts once in each. */
        private long lastSample;

        Row(String label) {
            this.label = label;
        }
    }

    /** One path of calls. */
    static final class Path {
        final Map<String, Path> callees = new TreeMap<>();
        long total;
        long self;
        long compiled;
    }

    /** Stands for the frames that a sample of a very deep stack leaves out. */
    static final String OUTER_FRAMES = "(outer frames)";

    final Path root = new Path();
    final Map<String, Row> functions = new HashMap<>();
    final Map<String, Row> lines = new HashMap<>();
    long samples;

    /** Code that {@code eval} compiles again and again shares one row, and may die. */
    private final Map<Chunk, Row> rowOfChunk = new WeakHashMap<>();

    @Override
    public synchronized void add(List<Sampler.Position> stack, boolean isNative, long nanos) {
        samples++;
        long compiled = isNative ? nanos : 0;
        root.total += nanos;
        Path path = stack.size() >= Sampler.MAX_FRAMES ? descend(root, OUTER_FRAMES, nanos) : root;
        for (Sampler.Position position : stack.reversed()) {
            Row function = function(position.chunk());
            path = descend(path, function.label, nanos);
            if (function.lastSample != samples) {
                function.lastSample = samples;
                function.total += nanos;
            }
        }
        path.self += nanos;
        path.compiled += compiled;
        Chunk chunk = stack.getFirst().chunk();
        int pc = stack.getFirst().pc();
        Row line = lines.computeIfAbsent(key(chunk, pc), _ -> new Row(chunk.place(pc) + "  " + chunk.quote(pc)));
        for (Row row : List.of(function(chunk), line)) {
            row.self += nanos;
            row.compiled += compiled;
        }
    }

    private static Path descend(Path caller, String label, long nanos) {
        Path path = caller.callees.computeIfAbsent(label, _ -> new Path());
        path.total += nanos;
        return path;
    }

    private Row function(Chunk chunk) {
        String name = chunk.signature.name();
        return rowOfChunk.computeIfAbsent(
                chunk,
                _ -> functions.computeIfAbsent(
                        name + " " + key(chunk, 0), _ -> new Row(name + " (" + chunk.place(0) + ")")));
    }

    /** A label leaves out a file's folders, so two files can share one. */
    private static String key(Chunk chunk, int pc) {
        return Objects.requireNonNull(chunk.source).name() + " " + chunk.place(pc);
    }
}
