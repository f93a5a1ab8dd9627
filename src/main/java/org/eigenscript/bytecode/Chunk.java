package org.eigenscript.bytecode;

import java.util.BitSet;
import java.util.List;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.FormatSpec;
import org.eigenscript.syntax.Source;
import org.jspecify.annotations.Nullable;

/** The bytecode of one function or unit. It is the Java half of a heap object, which owns its constants. */
public final class Chunk implements Space.Peer {
    /** The native tier's record of a chunk. */
    public interface Compiled {
        /** Adds to the chunk's feedback what machine code has counted. */
        void updateFeedback();

        /** Called when the chunk dies. */
        void dispose();
    }

    /** Makes the code of a function when it is first wanted. */
    public interface Deferred {
        /** Which of its unit's functions this is. */
        int number();

        /** Gives the placeholder's heap object a chunk with code, unless it throws. It may be a safepoint. */
        void fill(Heap heap, Chunk placeholder);
    }

    /** Null unless this is a placeholder, which has a signature and a source but no code. See {@link #toRun}. */
    public final @Nullable Deferred deferred;

    public final Signature signature;
    public final int arity;
    public final int[] code;

    /** Borrowed from the heap object. */
    public final long[] constants;

    public final int registers;

    /** The most values that one instruction hands to a slow path or a callee. */
    public final int window;

    public final Feedback feedback;
    public final VariableNames names;

    /** Null for the VM's own chunks, which traces leave out. */
    public final @Nullable Source source;

    /** Where this code's globals live; borrowed from the constants. */
    public final long namespace;

    /** Registers whose values must live until they are overwritten, because the observer can tell when they die. */
    public final BitSet heldRegisters;

    /** The heap object; valid for as long as anything can reach this. */
    public final long value;

    /** Set for code that the native tier cannot take: its loops do not nest, or it has too many registers. */
    public boolean staysInterpreted;

    public @Nullable Compiled compiled;

    final List<Handler> handlers;
    final PcTable lines;
    final PcTable columns;
    final PcTable unobserved;
    final BitSet compound;
    private volatile @Nullable Liveness liveness;

    /** The constants that have been read as format specs. Threads may race to fill it, and lose nothing but work. */
    private @Nullable FormatSpec @Nullable [] specs;

    Chunk(Heap heap, ChunkBuilder built) {
        signature = built.signature;
        arity = signature.arity();
        code = built.code();
        constants = built.constants.toArray();
        registers = built.registers;
        window = built.window;
        feedback = new Feedback(code.length, built.sites);
        source = built.source;
        names = built.names;
        namespace = built.namespace;
        heldRegisters = built.heldRegisters;
        handlers = built.handlers;
        lines = built.lines;
        columns = built.columns;
        unobserved = built.unobserved;
        compound = built.compound;
        deferred = built.deferred;
        staysInterpreted = deferred != null;
        value = built.replaced != Value.NULL
                ? built.replaced
                : ChunkObjects.create(heap, this, arity, built.takeConstantList());
    }

    public static Chunk of(Space space, long chunk) {
        return (Chunk) ChunkObjects.peer(space, chunk);
    }

    public static Chunk ofFunction(Space space, long function) {
        return of(space, Functions.chunk(function));
    }

    /** A function's chunk with its code, which this makes if it is not there yet. That may throw, and may be a safepoint. */
    public static Chunk toRun(Heap heap, long function) {
        Chunk chunk = ofFunction(heap.space(), function);
        if (chunk.deferred == null) {
            return chunk;
        }
        chunk.deferred.fill(heap, chunk);
        return ofFunction(heap.space(), function);
    }

    /** Whether its function cannot take this many arguments. */
    public boolean refuses(int count) {
        return count > arity && !signature.packs(count);
    }

    /** Raises if so. */
    public void requireArity(int count) {
        if (refuses(count)) {
            throw ScriptError.value("call passes " + count + " arguments but the callee takes " + arity);
        }
    }

    /**
     * Whether a store only has its target let go of a string, for the sum that follows to grow in place. No statement starts by
     * consuming a temporary, so no other store of a constant comes just before such a sum.
     */
    public boolean letsGo(int pc) {
        int next = pc + Op.at(code, pc).length(code, pc);
        return Operand.isConstant(code[pc + 3]) && Op.at(code, next) == Op.ADD && Operand.isConsumed(code[next + 2]);
    }

    /** Whether an instruction is the operator of {@code +=} or {@code *=}, which change a list in place. */
    public boolean isCompound(int pc) {
        return compound.get(pc);
    }

    public int line(int pc) {
        return lines.at(pc);
    }

    /** A file without its folders, and a line, as in {@code "main.eigs:12"}. */
    public String place(int pc) {
        String path = source == null ? "<runtime>" : source.name();
        return path.substring(path.lastIndexOf('/') + 1) + ":" + Math.max(1, line(pc));
    }

    /** The source of a pc's line, without its indentation and safe to print. */
    public String quote(int pc) {
        return source == null ? "" : source.quote(Math.max(1, line(pc)));
    }

    public int column(int pc) {
        return columns.at(pc);
    }

    /** How many of this chunk's {@code unobserved} blocks enclose a pc. */
    public int unobservedDepth(int pc) {
        return unobserved.at(pc);
    }

    /** The innermost {@code try} around a pc. */
    public @Nullable Handler handler(int pc) {
        for (Handler handler : handlers) {
            if (handler.covers(pc)) {
                return handler;
            }
        }
        return null;
    }

    /** Whether a {@code catch} stands around a pc. */
    public boolean catches(int pc) {
        for (Handler handler : handlers) {
            if (!handler.isFinally() && handler.covers(pc)) {
                return true;
            }
        }
        return false;
    }

    /** The innermost {@code finally} around a pc. */
    public @Nullable Handler finallyHandler(int pc) {
        for (Handler handler : handlers) {
            if (handler.isFinally() && handler.covers(pc)) {
                return handler;
            }
        }
        return null;
    }

    /** Notes a target of a site, and keeps alive the value that it points at. */
    public void noteTarget(Heap heap, int pc, int site, long target, long referent) {
        int room = Op.at(code, pc) == Op.CALL ? Feedback.MAX_CALLEES : Feedback.MAX_SHAPES;
        if (feedback.needsNoNote(pc, site, target, room)) {
            return;
        }
        if (Value.isHeap(referent) && referent != value) {
            ChunkObjects.cache(heap, value, referent);
        }
        feedback.addTarget(pc, site, target);
    }

    /** A constant string as a format spec, which is parsed once. */
    public FormatSpec spec(int operand) {
        @Nullable FormatSpec[] known = specs;
        if (known == null) {
            known = new FormatSpec[constants.length];
            specs = known;
        }
        int index = Operand.constantIndex(operand);
        FormatSpec spec = known[index];
        if (spec == null) {
            spec = FormatSpec.parse(Strings.text(constants[index]));
            known[index] = spec;
        }
        return spec;
    }

    public Liveness liveness() {
        Liveness known = liveness;
        if (known == null) {
            known = new Liveness(this);
            liveness = known;
        }
        return known;
    }

    @Override
    public long bytes() {
        return 1024 + code.length * 28L;
    }

    @Override
    public void dispose() {
        if (compiled != null) {
            compiled.dispose();
        }
    }
}
