package org.eigenscript.compiler;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.CompilerLock;
import org.eigenscript.bytecode.Packed;
import org.eigenscript.bytecode.SavedChunks;
import org.eigenscript.bytecode.SavedUnit;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.heap.Heap;
import org.jspecify.annotations.Nullable;

/**
 * The code of a file, made a function at a time. Its top level is made when it loads, with a placeholder for each function
 * that is defined there outside any scope. A placeholder is filled at its first call, with the very code that it would have
 * had at the start, since the program's needs are noted then.
 *
 * <p>The code depends on the text and on its <em>setting</em> alone: those needs, the kind of unit, and which functions skip
 * recording. So a {@link SavedUnit} can supply it, and then the text is not even parsed.
 */
public final class LazyCode {
    /** A function's number is the offset at which it starts. */
    private static final int TOP_LEVEL = -1;

    private final Unit unit;
    private final UnitKind kind;
    private final long namespace;
    private final int heat;
    private final CompilerLock lock;

    /** The program's, which may grow once the top level is made. */
    private final Needs current;

    private @Nullable Packed setting;
    private @Nullable Needs noted;
    private SavedUnit.@Nullable Variant saved;

    /** A script's namespace must be empty but for builtins, or its functions would depend on what is there. */
    public LazyCode(Unit unit, UnitKind kind, Needs needs, long namespace, int heat, CompilerLock lock) {
        this.unit = unit;
        this.kind = kind;
        this.current = needs;
        this.namespace = namespace;
        this.heat = heat;
        this.lock = lock;
    }

    /** The unit as a function, owned. The caller holds the lock. */
    public long load(Heap heap) {
        if (unit.saved != null) {
            saved = unit.saved.variant(setting());
        }
        Compiler compiler = new Compiler(heap, unit, kind, current, namespace, namespace, heat, this);
        try (ChunkBuilder code = compiler.start(Compiler.UNIT_SIGNATURE)) {
            return compiler.asFunction(make(compiler, code, TOP_LEVEL));
        }
    }

    private Packed setting() {
        if (setting == null) {
            Packed.Writer out = new Packed.Writer();
            PackedNeeds.write(out, current);
            out.string(kind.name());
            unit.writeUnobservedFunctions(out);
            setting = out.finish();
        }
        return setting;
    }

    /** Returns the chunk, owned. */
    long placeholder(Compiler compiler, Signature signature, int number) {
        // The needs are noted now, before any of the unit runs.
        setting();
        try (ChunkBuilder code = compiler.start(signature)) {
            code.defer(new Function(number));
            return compiler.finish(code);
        }
    }

    /** Returns the chunk, owned. */
    private long make(Compiler compiler, ChunkBuilder code, int number) {
        Packed known = saved == null ? null : saved.find(number);
        if (known != null) {
            SavedChunks.read(new Packed.Reader(known), compiler.heap, code, compiler);
            return compiler.finish(code);
        }
        if (number == TOP_LEVEL) {
            FunctionCompiler.emitUnit(compiler, code);
        } else {
            FunctionCompiler.emitDeferred(compiler, code, unit.function(number));
        }
        long chunk = compiler.finish(code);
        if (saved != null) {
            Packed.Writer out = new Packed.Writer();
            if (SavedChunks.write(out, compiler.heap, Chunk.of(compiler.heap.space(), chunk))) {
                saved.add(number, out.finish());
            }
        }
        return chunk;
    }

    private Needs notedNeeds() {
        if (noted == null) {
            Needs read = new Needs();
            PackedNeeds.read(new Packed.Reader(setting()), read);
            noted = read;
        }
        return noted;
    }

    private final class Function implements Chunk.Deferred {
        private final int number;

        Function(int number) {
            this.number = number;
        }

        @Override
        public int number() {
            return number;
        }

        @Override
        public void fill(Heap heap, Chunk placeholder) {
            lock.lock(heap);
            try {
                // Another thread may have come first.
                if (Chunk.of(heap.space(), placeholder.value).deferred != null) {
                    Compiler compiler =
                            new Compiler(heap, unit, kind, notedNeeds(), namespace, namespace, heat, LazyCode.this);
                    try (ChunkBuilder code = compiler.start(placeholder.signature)) {
                        code.replace(placeholder);
                        heap.release(make(compiler, code, number));
                    }
                }
            } finally {
                lock.unlock();
            }
        }
    }
}
