package org.eigenscript.bytecode;

import java.util.BitSet;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/**
 * Writes a chunk in a form that belongs to no heap, and makes it again in another. Instructions and tables are copied as they
 * are, so only the same build may read them. A constant is written as the way to find it: a string as its text, a cell as its
 * name, a shape as its keys, and an inner function as its own chunk.
 */
public final class SavedChunks {
    /** What the reader of a chunk asks of the compiler. */
    public interface Maker {
        ChunkBuilder start(Signature signature);

        /** Returns the chunk's heap value, owned. */
        long finish(ChunkBuilder code);

        /** A placeholder for the function of a {@link Chunk.Deferred#number}, owned. */
        long placeholder(Signature signature, int number);
    }

    private static final int IMMEDIATE = 0;
    private static final int STRING = 1;
    private static final int CELL = 2;
    private static final int SHAPE = 3;
    private static final int CHUNK = 4;
    private static final int PLACEHOLDER = 5;

    private SavedChunks() {}

    /** Returns false if the chunk has a constant that could not be found again. */
    public static boolean write(Packed.Writer out, Heap heap, Chunk chunk) {
        out.numbers(chunk.code, 0, chunk.code.length);
        out.number(chunk.registers);
        out.number(chunk.window);
        out.number(chunk.feedback.calls.length);
        chunk.lines.write(out);
        chunk.columns.write(out);
        chunk.unobserved.write(out);
        out.packed(chunk.names.pack());
        writeBits(out, chunk.heldRegisters);
        writeBits(out, chunk.compound);
        out.number(chunk.handlers.size());
        for (Handler handler : chunk.handlers) {
            out.number(handler.start());
            out.number(handler.end());
            out.number(handler.target());
            out.number(handler.register());
            out.flag(handler.isFinally());
        }
        return writeConstants(out, heap, chunk);
    }

    private static void writeBits(Packed.Writer out, BitSet bits) {
        for (int bit = bits.nextSetBit(0); bit >= 0; bit = bits.nextSetBit(bit + 1)) {
            out.number(bit);
        }
        out.number(-1);
    }

    private static void readBits(Packed.Reader in, BitSet bits) {
        for (int bit = in.number(); bit >= 0; bit = in.number()) {
            bits.set(bit);
        }
    }

    /** The first is the namespace, which every builder starts with. A name is written as the number of an earlier constant. */
    private static boolean writeConstants(Packed.Writer out, Heap heap, Chunk chunk) {
        ConstantPool earlier = new ConstantPool();
        earlier.indexOf(chunk.namespace);
        out.number(chunk.constants.length - 1);
        for (int i = 1; i < chunk.constants.length; i++) {
            if (!writeConstant(out, heap, chunk, chunk.constants[i], earlier) || earlier.size() != i) {
                return false;
            }
            earlier.indexOf(chunk.constants[i]);
        }
        return true;
    }

    private static boolean writeConstant(
            Packed.Writer out, Heap heap, Chunk chunk, long constant, ConstantPool earlier) {
        if (!Value.isHeap(constant)) {
            out.number(IMMEDIATE);
            out.wide(constant);
        } else if (Value.isString(constant)) {
            out.number(STRING);
            out.string(Strings.text(constant));
        } else if (Value.is(constant, Kind.CELL)) {
            out.number(CELL);
            out.number(earlier.indexOf(Cells.name(constant)));
            return Dicts.find(Namespaces.cells(chunk.namespace), Cells.name(constant)) == constant;
        } else if (Value.is(constant, Kind.SHAPE)) {
            out.number(SHAPE);
            out.number(Shapes.count(constant));
            for (int position = 0; position < Shapes.count(constant); position++) {
                out.number(earlier.indexOf(Shapes.keyAt(constant, position)));
            }
        } else {
            return Value.is(constant, Kind.CHUNK) && writeInner(out, heap, Chunk.of(heap.space(), constant));
        }
        return true;
    }

    private static boolean writeInner(Packed.Writer out, Heap heap, Chunk inner) {
        out.number(inner.deferred == null ? CHUNK : PLACEHOLDER);
        out.string(inner.signature.name());
        out.number(inner.signature.arity());
        out.number(inner.signature.firstDefault());
        if (inner.deferred == null) {
            return write(out, heap, inner);
        }
        out.number(inner.deferred.number());
        return true;
    }

    /** Fills a builder that has just been started. */
    public static void read(Packed.Reader in, Heap heap, ChunkBuilder code, Maker maker) {
        code.setCode(in.numbers());
        code.registers = in.number();
        code.window = in.number();
        code.sites = in.number();
        code.lines.read(in);
        code.columns.read(in);
        code.unobserved.read(in);
        code.names.unpackLater(in.packed());
        readBits(in, code.heldRegisters);
        readBits(in, code.compound);
        for (int count = in.number(); count > 0; count--) {
            code.addHandler(new Handler(in.number(), in.number(), in.number(), in.number(), in.flag()));
        }
        for (int count = in.number(); count > 0; count--) {
            readConstant(in, heap, code, maker);
        }
    }

    private static void readConstant(Packed.Reader in, Heap heap, ChunkBuilder code, Maker maker) {
        int kind = in.number();
        switch (kind) {
            case IMMEDIATE -> code.constant(in.wide());
            case STRING -> code.string(in.string());
            case CELL -> code.constant(Namespaces.cell(heap, code.namespace, code.constants.get(in.number())));
            case SHAPE -> {
                long shape = Shapes.empty(heap);
                for (int count = in.number(); count > 0; count--) {
                    shape = Shapes.extend(heap, shape, code.constants.get(in.number()));
                }
                code.constant(shape);
            }
            default -> {
                Signature signature = new Signature(in.string(), in.number(), in.number());
                code.adopt(
                        kind == CHUNK
                                ? readInner(in, heap, signature, maker)
                                : maker.placeholder(signature, in.number()));
            }
        }
    }

    private static long readInner(Packed.Reader in, Heap heap, Signature signature, Maker maker) {
        try (ChunkBuilder inner = maker.start(signature)) {
            read(in, heap, inner, maker);
            return maker.finish(inner);
        }
    }
}
