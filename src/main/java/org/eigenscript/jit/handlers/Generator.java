package org.eigenscript.jit.handlers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.gc.CycleCollector;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.routines.StubWriter;
import org.jspecify.annotations.Nullable;

/** Makes the {@link Blob}s. The build runs it for every back end. */
public final class Generator {
    private static final long HEAP_BYTES = 256 << 20;

    /** The types that a constant operand can have. */
    private static final int CONSTANTS = Types.NUMERIC
            | Types.NULL
            | Types.STRING
            | Types.of(Kind.CELL)
            | Types.of(Kind.CHUNK)
            | Types.of(Kind.SHAPE);

    private final Heap heap;
    private final boolean threaded;
    private final List<BlobWriter> writers = new ArrayList<>();

    private Generator(Heap heap, boolean threaded, List<Backend> backends) {
        this.heap = heap;
        this.threaded = threaded;
        for (Backend backend : backends) {
            writers.add(new BlobWriter(backend));
        }
    }

    /** The one argument is the folder of compiled classes. */
    public static void main(String[] arguments) throws IOException {

        List<Backend> backends = ServiceLoader.load(Backend.class, Backend.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
        for (Blob.Part part : Blob.Part.values()) {
            List<Blob> blobs = generate(backends, part);
            for (int i = 0; i < blobs.size(); i++) {
                Files.write(
                        Path.of(arguments[0], Blob.path(backends.get(i), part)),
                        blobs.get(i).toFile());
            }
        }
    }

    static List<Blob> generate(List<Backend> backends, Blob.Part part) {
        if (part == Blob.Part.ROUTINES || part == Blob.Part.CHECKED_ROUTINES) {
            return backends.stream()
                    .map(backend -> routines(backend, part == Blob.Part.CHECKED_ROUTINES))
                    .toList();
        }
        try (Space space = new Space(new HeapOptions(HEAP_BYTES, false, false, 0), CycleCollector::new)) {
            Heap heap = new Heap(space);
            heap.attach();
            return new Generator(heap, part == Blob.Part.THREADED_HANDLERS, backends).handlers();
        }
    }

    private static Blob routines(Backend backend, boolean checksHeap) {
        List<Integer> offsets = new ArrayList<>();
        byte[] code = StubWriter.assemble(backend, checksHeap, offsets);
        return new Blob(offsets.stream().mapToInt(Integer::intValue).toArray(), code);
    }

    private List<Blob> handlers() {
        for (Case supposed : Cases.all(threaded)) {
            add(supposed);
        }
        return writers.stream().map(BlobWriter::finish).toList();
    }

    /** Ways of naming the operands that come to the same code share one handler. */
    private void add(Case supposed) {
        int dynamic = Variants.readsMasks(supposed.op, supposed.variant()) ? supposed.count() : 0;
        int[] handlers = new int[Math.powExact(Handlers.NAMINGS, supposed.operands.length - dynamic)];
        Map<List<HandlerShape.Mode>, Integer> made = new HashMap<>();
        for (int naming = 0; naming < handlers.length; naming++) {
            List<HandlerShape.Mode> modes = modes(supposed, naming, dynamic);
            handlers[naming] =
                    modes == null ? Handlers.ABSENT : made.computeIfAbsent(modes, _ -> make(supposed, modes));
        }
        for (BlobWriter writer : writers) {
            writer.addCase(supposed, handlers);
        }
    }

    private int make(Case supposed, List<HandlerShape.Mode> modes) {
        Graph graph = new Specimen(supposed, modes).translate(heap, threaded);
        int number = Handlers.ABSENT;
        for (int i = 0; graph != null && i < writers.size(); i++) {
            number = writers.get(i).addHandler(graph);
        }
        return number;
    }

    /** How the handler reads each operand, for one way of naming them. Null if no instruction of the case can be so. */
    private static @Nullable List<HandlerShape.Mode> modes(Case supposed, int naming, int dynamic) {
        List<HandlerShape.Mode> modes = new ArrayList<>();
        for (int operand = 0, rest = naming;
                operand < supposed.operands.length - dynamic;
                operand++, rest /= Handlers.NAMINGS) {
            int types = supposed.operands[operand];
            int named = rest % Handlers.NAMINGS;
            boolean mustBeConstant = (supposed.constants >> operand & 1) != 0;
            boolean isCounter = supposed.op == Op.NEXT && operand == 1;
            if (named == Handlers.CONSTANT ? (types & CONSTANTS) == 0 || isCounter : mustBeConstant) {
                return null;
            }
            // A number may linger in a register that has been consumed. A call lets go of its callee when that has
            // returned.
            boolean owns = named == Handlers.CONSUMED && (types & Types.HEAP) != 0 && types != Types.FUNCTION;
            if (owns && supposed.op == Op.NEXT) {
                return null;
            }
            modes.add(
                    named == Handlers.CONSTANT
                            ? HandlerShape.Mode.CONSTANT
                            : owns ? HandlerShape.Mode.CONSUMED : HandlerShape.Mode.BORROWED);
        }
        modes.addAll(Collections.nCopies(dynamic, HandlerShape.Mode.ANY));
        return modes;
    }
}
