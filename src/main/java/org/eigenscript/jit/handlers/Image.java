package org.eigenscript.jit.handlers;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.lir.ImageLayout;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/**
 * A chunk as the machine-code interpreter reads it: see {@link ImageLayout}. An instruction is written when it runs for the second
 * time, and gets another handler whenever Java has added to its feedback. Its operands never change, so other threads may be
 * running it meanwhile.
 */
public final class Image {
    private final Chunk chunk;
    private final int[] code;
    private final long address;

    /** The handler of every instruction that has none. */
    private final long miss;

    /** The feedback that each instruction's handler was chosen for; 0 until it is written. */
    private final int[] digests;

    private Image(Chunk chunk, long address, long miss) {
        this.chunk = chunk;
        this.address = address;
        this.miss = miss;
        code = chunk.code;
        digests = new int[code.length];
        for (int pc = 0; pc < code.length; pc += Op.at(code, pc).length(code, pc)) {
            Memory.putLong(position(pc), miss);
        }
        ChunkObjects.setImage(chunk.value, address, chunk.registers, CallFrame.extent(chunk));
    }

    /** Null if there is no memory for it. */
    public static @Nullable Image create(Chunk chunk, long miss) {
        long bytes = (long) chunk.code.length * Long.BYTES;
        long address = bytes > Integer.MAX_VALUE ? 0 : Memory.allocate(bytes);
        if (address == 0) {
            return null;
        }
        Memory.fill(address, bytes, 0);
        return new Image(chunk, address, miss);
    }

    public long position(int pc) {
        return address + ImageLayout.offset(pc);
    }

    public int pc(long position) {
        return (int) ((position - address) / Long.BYTES);
    }

    /** The address of an instruction's handler, or 0. */
    public long handler(int pc) {
        long handler = Memory.acquireLong(position(pc));
        return handler == miss ? 0 : handler;
    }

    /** Whether an instruction has run, and has met more since its handler was chosen. */
    public boolean isStale(int pc) {
        return (chunk.feedback.seen[pc] & Feedback.RAN) != 0 && digests[pc] != digest(pc);
    }

    private int digest(int pc) {
        return chunk.feedback.digest(pc, pc + Op.at(code, pc).length(code, pc)) << 1 | 1;
    }

    /** Chooses a handler for a stale instruction, and for those after it that have run and have never had one. */
    public synchronized void update(Vm vm, Handlers handlers, boolean counts, int first) {
        int pc = first;
        do {
            digests[pc] = digest(pc);
            boolean jumpsBack = Op.at(code, pc) == Op.JUMP && code[pc + 1] <= pc;
            // The handler of such a jump does the work of the loop head too.
            long handler =
                    jumpsBack && Op.at(code, code[pc + 1]) != Op.LOOP ? 0 : handlers.choose(vm, chunk, pc, counts);
            int next = pc + Op.at(code, pc).length(code, pc);
            if (handler != 0) {
                writeOperands(vm, pc);
                if (Variants.fusedJump(code, pc) != null) {
                    writeOperands(vm, next);
                } else if (jumpsBack) {
                    writeOperands(vm, code[pc + 1]);
                }
            }
            Memory.publishLong(position(pc), handler == 0 ? miss : handler);
            pc = next;
        } while (pc < code.length && digests[pc] == 0 && (chunk.feedback.seen[pc] & Feedback.RAN) != 0);
    }

    /** Leaves alone the halves in which handlers count. */
    private void writeOperands(Vm vm, int pc) {
        Op op = Op.at(code, pc);
        for (int word = op.length(code, pc) - 1; word > 0; word--) {
            long place = position(pc + word);
            int operand = code[pc + word];
            switch (op.letter(word)) {
                case 'J' -> Memory.putInt(place, ImageLayout.offset(operand - pc));
                case 'S' -> writeTarget(vm, pc, word);
                case 'I' -> {
                    if (word == op.find('*')) {
                        Memory.putInt(place, masks(pc));
                    } else if (op == Op.LOOP) {
                        Memory.putLong(place, Value.address(chunk.value));
                    } else if (op.find('S') == 0) {
                        Memory.putLong(place, operand);
                    }
                }
                default -> {
                    if (Operand.isConstant(operand)) {
                        Memory.putLong(place, chunk.constants[Operand.constantIndex(operand)]);
                    } else {
                        Memory.putInt(place, Operand.registerIndex(operand));
                    }
                }
            }
        }
        if (op == Op.CALL && !Operand.isConstant(code[pc + 2])) {
            Memory.putInt(position(pc + 1) + ImageLayout.HIGH_HALF, pc);
            Memory.putInt(position(pc + 2) + ImageLayout.HIGH_HALF, CallFrame.stride(chunk));
        }
    }

    private void writeTarget(Vm vm, int pc, int word) {
        long target = chunk.feedback.soleTarget(pc, code[pc + word]);
        Op op = Op.at(code, pc);
        if (op == Op.CALL) {
            Memory.putLong(position(pc + word), target != 0 ? target : known(pc, code[pc + word]));
            return;
        }
        if (Variants.cacheOf(target) == HandlerShape.Cache.NONE) {
            // Another thread might still take the word for a shape, so the handlers for threads read no mask.
            if (!vm.space().isThreaded()) {
                Memory.putLong(position(pc + word), known(pc, code[pc + word]));
            }
            return;
        }
        int position = Feedback.positionOf(target);
        Memory.putLong(position(pc + word), Feedback.shapeOf(target));
        Memory.putLong(
                position(pc + op.immediateOperand()),
                position == Feedback.ADDED ? Shapes.count(Feedback.shapeOf(target)) - 1 : position);
    }

    /**
     * A bit for each chunk or shape that a site has met, so that its handler leaves a new one for Java to note. Two may share
     * a bit, and then one goes unnoted.
     */
    private long known(int pc, int site) {
        long bits = (chunk.feedback.seen[pc] & (Feedback.MANY_TARGETS | Feedback.MODULE)) == 0 ? 0 : -1;
        for (long target : chunk.feedback.targetsOf(site)) {
            if (Op.at(code, pc) != Op.CALL) {
                bits |= 1L << ((Feedback.shapeOf(target) * ImageLayout.SHAPE_MULTIPLIER) >>> ImageLayout.SHAPE_SHIFT);
            } else if (!Value.isBuiltin(target)) {
                bits |= 1L << Memory.getInt(Value.address(target) + ChunkObjects.PEER);
            }
        }
        return bits;
    }

    private int masks(int pc) {
        Op op = Op.at(code, pc);
        int first = pc + op.find('*') + 1;
        int masks = op == Op.CALL && Operand.isConsumed(code[pc + 2])
                ? 1 << (ImageLayout.CONSUMED_SHIFT + ImageLayout.CALLEE_BIT)
                : 0;
        for (int i = 0; i < op.variadicCount(code, pc); i++) {
            int operand = code[first + i];
            masks |= (Operand.isConstant(operand)
                            ? 1
                            : Operand.isConsumed(operand) ? 1 << ImageLayout.CONSUMED_SHIFT : 0)
                    << i;
        }
        return masks;
    }

    /** Moves into the chunk's feedback what the handlers have noted: the ways of its jumps, and how often its sites call. */
    public synchronized void harvest() {
        Feedback feedback = chunk.feedback;
        for (int pc = 0, next; pc < code.length; pc = next) {
            Op op = Op.at(code, pc);
            next = pc + op.length(code, pc);
            if (op == Op.CALL) {
                long count = position(pc + op.find('*')) + ImageLayout.HIGH_HALF;
                feedback.calls[code[pc + 3]] += Memory.getInt(count);
                Memory.putInt(count, 0);
            } else if (op.find('J') != 0) {
                long ways = position(next - 1);
                int flags = (Memory.getByte(ways + ImageLayout.JUMPED) == 0 ? 0 : Feedback.JUMPED)
                        | (Memory.getByte(ways + ImageLayout.FELL_THROUGH) == 0 ? 0 : Feedback.FELL_THROUGH);
                if ((flags & ~feedback.seen[pc]) != 0) {
                    feedback.seen[pc] |= flags;
                }
            }
        }
    }

    /** Takes every handler away. No thread may be running it. */
    public synchronized void reset() {
        for (int pc = 0; pc < code.length; pc += Op.at(code, pc).length(code, pc)) {
            Memory.putLong(position(pc), miss);
            digests[pc] = 0;
        }
    }

    public void free() {
        Memory.free(address);
    }
}
