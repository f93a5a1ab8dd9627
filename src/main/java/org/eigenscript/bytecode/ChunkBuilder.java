package org.eigenscript.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.tree.Span;
import org.jspecify.annotations.Nullable;

/** Collects the instructions, constants and tables of one chunk. */
public final class ChunkBuilder implements AutoCloseable {
    public final VariableNames names = new VariableNames();

    final Signature signature;
    final @Nullable Source source;
    final long namespace;
    final ConstantPool constants = new ConstantPool();
    final List<Handler> handlers = new ArrayList<>();
    final PcTable lines = new PcTable();
    final PcTable columns = new PcTable();
    final PcTable unobserved = new PcTable();
    final BitSet heldRegisters = new BitSet(0);
    final BitSet compound = new BitSet(0);
    int registers;
    /** Slow paths read their first few operands whether or not the instruction has so many. */
    int window = 4;

    int sites;
    Chunk.@Nullable Deferred deferred;

    /** The heap object of the placeholder that this chunk takes over, or null. */
    long replaced = Value.NULL;

    private final Heap heap;
    private long constantList;
    private int[] code = new int[64];
    private int size;
    private int top;

    /** Where the last instruction starts, if control can reach its end only through it; otherwise -1. */
    private int last = -1;

    public ChunkBuilder(Heap heap, Signature signature, @Nullable Source source, long namespace) {
        this.heap = heap;
        this.signature = signature;
        this.source = source;
        this.namespace = namespace;
        constantList = Lists.create(heap, 12);
        top = signature.arity();
        registers = top;
        constant(namespace);
    }

    /** The operand for a borrowed value, which the chunk retains. */
    public int constant(long value) {
        int known = constants.size();
        int index = constants.indexOf(value);
        if (index == known && Value.isHeap(value)) {
            Lists.addToFresh(heap, constantList, heap.retain(value));
        }
        return Operand.constant(index);
    }

    /** The operand for an owned value, which the chunk keeps. */
    public int adopt(long value) {
        try {
            return constant(value);
        } finally {
            heap.release(value);
        }
    }

    public int string(String text) {
        return adopt(Strings.intern(heap, text));
    }

    public long constantValue(int operand) {
        return constants.get(Operand.constantIndex(operand));
    }

    /** A register above all that are in use. Registers are given back in reverse, with {@link #freeFrom}. */
    public int newRegister() {
        registers = Math.max(registers, top + 1);
        return Operand.register(top++);
    }

    /** The register that {@link #newRegister} gives next. */
    public int top() {
        return Operand.register(top);
    }

    public void freeFrom(int register) {
        top = Operand.registerIndex(register);
        names.endFrom(register, pc());
    }

    public boolean isParameter(int register) {
        return Operand.registerIndex(register) < signature.arity();
    }

    public void hold(int register) {
        heldRegisters.set(Operand.registerIndex(register));
    }

    public int newSite() {
        return sites++;
    }

    public int pc() {
        return size;
    }

    /** Sets the place that errors of the next instructions report. */
    public ChunkBuilder at(Span span) {
        lines.set(size, span.line());
        columns.set(size, span.column());
        return this;
    }

    public void setUnobservedDepth(int depth) {
        unobserved.set(size, depth);
    }

    /** Says that the last instruction is the operator of a compound assignment: see {@link Chunk#isCompound}. */
    public void markCompound() {
        compound.set(last);
    }

    /** Handlers must be added innermost first. */
    public void addHandler(Handler handler) {
        handlers.add(handler);
    }

    public void emit(Op op, int... operands) {
        if (size + operands.length + 2 > code.length) {
            code = Arrays.copyOf(code, 2 * (size + operands.length + 2));
        }
        last = size;
        code[size++] = op.code();
        for (int operand : operands) {
            code[size++] = operand;
        }
        window = Math.max(window, operands.length);
    }

    /** Emits a move. A temporary that the last instruction has just made is not needed: that one gets the target instead. */
    public void move(int target, int source) {
        if (Operand.isConsumed(source) && last >= 0 && onlyWrites(last, Operand.borrowed(source))) {
            code[last + 1] = target;
        } else {
            emit(Op.MOVE, target, source);
        }
    }

    private boolean onlyWrites(int pc, int register) {
        Op op = Op.at(code, pc);
        for (int operand = op.length(code, pc) - 1; operand > 1; operand--) {
            if (op.isValue(operand) && code[pc + operand] == register) {
                return false;
            }
        }
        return op.hasResult() && code[pc + 1] == register;
    }

    /** Emits an instruction whose last operand is {@code *}. */
    public void emitVariadic(Op op, int[] values, int... leading) {
        int[] operands = Arrays.copyOf(leading, leading.length + 1 + values.length);
        operands[leading.length] = values.length;
        System.arraycopy(values, 0, operands, leading.length + 1, values.length);
        emit(op, operands);
    }

    /** Emits an instruction whose last operand is a pc. */
    public void jump(Op op, Label target, int... leading) {
        emit(op, leading);
        if (target.pc == Label.NONE) {
            code[size] = target.waiting;
            target.waiting = size++;
        } else {
            code[size++] = target.pc;
        }
    }

    public void place(Label label) {
        label.pc = size;
        last = label.waiting == Label.NONE ? last : -1;
        for (int operand = label.waiting; operand != Label.NONE; ) {
            int previous = code[operand];
            code[operand] = size;
            operand = previous;
        }
    }

    /** Makes this a placeholder, with no code. */
    public void defer(Chunk.Deferred maker) {
        deferred = maker;
    }

    /** Makes this take a placeholder's place in its heap object, and so in every function that has been made of it. */
    public void replace(Chunk placeholder) {
        replaced = placeholder.value;
    }

    void setCode(int[] whole) {
        code = whole;
        size = whole.length;
    }

    int[] code() {
        return size == code.length ? code : Arrays.copyOf(code, size);
    }

    long takeConstantList() {
        long taken = constantList;
        constantList = Value.NULL;
        return taken;
    }

    /** The finished chunk; the caller owns its {@link Chunk#value}. */
    public Chunk build() {
        Chunk chunk = new Chunk(heap, this);
        if (replaced != Value.NULL) {
            ChunkObjects.refill(heap, replaced, chunk, takeConstantList());
            heap.retain(replaced);
        }
        return chunk;
    }

    /** Releases the constants of a chunk that was never finished. */
    @Override
    public void close() {
        heap.release(takeConstantList());
    }
}
