package org.eigenscript.compiler;

import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.SavedChunks;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/** Compiles one unit into a chunk that takes one argument, ignores it, and returns its last statement's value. */
public final class Compiler implements SavedChunks.Maker {
    public static final String UNIT_NAME = "<module>";

    static final Signature UNIT_SIGNATURE = new Signature(UNIT_NAME, 1, 1);

    /** A loop on a bare predicate ends after this many passes in a row without motion. */
    public static final int STALL_PASSES = 100;

    final Heap heap;
    final Unit unit;
    final UnitKind kind;
    final Needs needs;

    /** Where the unit's lookups start, and where its new top-level names go. They differ for an eval inside a loop. */
    final long namespace;

    final long home;

    /** The heat of the new chunks. */
    private final int heat;

    /** Null if every function is compiled at once. */
    private final @Nullable LazyCode lazy;

    /** The needs are those of the whole program, this unit's included. */
    public Compiler(Heap heap, Unit unit, UnitKind kind, Needs needs, long namespace, long home, int heat) {
        this(heap, unit, kind, needs, namespace, home, heat, null);
    }

    Compiler(
            Heap heap,
            Unit unit,
            UnitKind kind,
            Needs needs,
            long namespace,
            long home,
            int heat,
            @Nullable LazyCode lazy) {
        this.lazy = lazy;
        this.heat = heat;
        this.heap = heap;
        this.unit = unit;
        this.kind = kind;
        this.needs = needs;
        this.namespace = namespace;
        this.home = home;
    }

    /** The unit as a function, owned. */
    public long compile() {
        try (ChunkBuilder code = start(UNIT_SIGNATURE)) {
            FunctionCompiler.emitUnit(this, code);
            return asFunction(finish(code));
        }
    }

    /** The chunk is owned. */
    long asFunction(long chunk) {
        long function = Functions.create(heap, chunk, Value.NULL);
        heap.release(chunk);
        return function;
    }

    boolean defers() {
        return lazy != null;
    }

    @Override
    public long placeholder(Signature signature, int number) {
        return Objects.requireNonNull(lazy).placeholder(this, signature, number);
    }

    @Override
    public ChunkBuilder start(Signature signature) {
        return new ChunkBuilder(heap, signature, unit.source, namespace);
    }

    @Override
    public long finish(ChunkBuilder code) {
        Chunk chunk = code.build();
        ChunkObjects.setHeat(chunk.value, heat);
        return chunk.value;
    }

    /** Whether the unit's top level binds a name, so that its functions write that variable and make no new one. */
    boolean bindsAtTopLevel(String name) {
        return unit.top().isOuter(name);
    }

    boolean isVisible(String name) {
        if (!kind.writesSurroundings()) {
            return false;
        }
        boolean isBuiltin = unit.library.builtin(name) != Value.UNBOUND;
        // A script that is compiled lazily found nothing else when it started.
        if (isBuiltin || defers()) {
            return isBuiltin;
        }
        long key = Strings.intern(heap, name);
        boolean visible = Namespaces.isVisible(namespace, key);
        heap.release(key);
        return visible;
    }
}
