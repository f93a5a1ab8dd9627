package org.eigenscript.jit.handlers;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.runtime.Vm;

/**
 * A set of handlers in executable memory, and the choice among them.
 *
 * <p>The table starts with the place of each variant's cases, or 0. A case is its length, then what it allows in each word of the
 * feedback, then the number of a handler for each way of naming its operands. A length of 0 ends the cases.
 */
public final class Handlers {
    /** The ways to name an operand. They are the digits of an index, and the first operand's is the lowest. */
    static final int BORROWED = 0;

    static final int CONSUMED = 1;
    static final int CONSTANT = 2;
    static final int NAMINGS = 3;
    static final int ABSENT = -1;

    /** The place of the handlers' offsets: for each, its plain entry and then the one that counts. */
    static final int ENTRIES = 0;

    /** The place of the services: for each, a change of a count and then the offset at which the handler goes on. */
    static final int SERVICES = 1;

    static final int HEADER = 2 + Op.values().length * Variants.COUNT;

    private final int[] table;
    private final long base;

    public Handlers(int[] table, long base) {
        this.table = table;
        this.base = base;
    }

    static int key(Op op, int variant) {
        return 2 + op.code() * Variants.COUNT + variant;
    }

    boolean has(Op op, int variant) {
        return table[key(op, variant)] != 0;
    }

    public int changeOf(int service) {
        return table[table[SERVICES] + 2 * service];
    }

    public long addressAfter(int service) {
        return base + table[table[SERVICES] + 2 * service + 1];
    }

    /**
     * The handler of the first case that covers an instruction's feedback, or else of the widest; 0 if there is none.
     *
     * @param counts whether it is to count its runs, and to look for the profiler's requests
     */
    long choose(Vm vm, Chunk chunk, int pc, boolean counts) {
        Op op = Op.at(chunk.code, pc);
        int variant = Variants.at(vm, this, chunk, pc);
        int length = op.length(chunk.code, pc);
        // Where no optimiser will read it, the width of a sum need not be watched.
        boolean isUnwatched = (vm.options.jitOff() || chunk.staysInterpreted) && Variants.isOnDoubles(op);
        int chosen = ABSENT;
        for (int row = table[key(op, variant)]; row != 0 && table[row] != 0; row += table[row]) {
            int naming = naming(chunk, pc, Variants.readsMasks(op, variant) ? op.find('*') : length, row + 1);
            int handler = naming == ABSENT ? ABSENT : table[row + 1 + length + naming];
            if (handler != ABSENT) {
                chosen = handler;
                if (covers(row + 1, chunk.feedback.seen, pc, length)
                        && !(isUnwatched && (table[row + 1] & Feedback.FRACTION) == 0)) {
                    break;
                }
            }
        }
        return chosen == ABSENT ? 0 : base + table[table[ENTRIES] + 2 * chosen + (counts ? 1 : 0)];
    }

    private boolean covers(int allowed, int[] seen, int pc, int length) {
        int beyond = 0;
        for (int word = 0; word < length; word++) {
            beyond |= seen[pc + word] & ~table[allowed + word];
        }
        return beyond == 0;
    }

    /** The index for the way in which an instruction names its operands, up to a word. A handler trusts a constant's type. */
    private int naming(Chunk chunk, int pc, int end, int allowed) {
        int[] code = chunk.code;
        Op op = Op.at(code, pc);
        int naming = 0;
        for (int word = 1, unit = 1; word < end; word++) {
            int operand = code[pc + word];
            if (!Specimen.isOperand(op, word)) {
                continue;
            }
            if (Operand.isConstant(operand)) {
                if (!Types.within(Types.of(chunk.constants[Operand.constantIndex(operand)]), table[allowed + word])) {
                    return ABSENT;
                }
                naming += CONSTANT * unit;
            } else if (isNamedTwice(code, pc, word)) {
                if (Operand.isConsumed(operand) && (table[allowed + word] & Types.HEAP) != 0) {
                    return ABSENT;
                }
            } else if (Operand.isConsumed(operand) || isLastUse(chunk, pc, word)) {
                naming += CONSUMED * unit;
            }
            unit *= NAMINGS;
        }
        return naming;
    }

    private static boolean isNamedTwice(int[] code, int pc, int word) {
        Op op = Op.at(code, pc);
        for (int other = op.length(code, pc) - 1; other > 0; other--) {
            if (other != word
                    && op.isValue(other)
                    && Operand.borrowed(code[pc + other]) == Operand.borrowed(code[pc + word])) {
                return true;
            }
        }
        return false;
    }

    /** A sum may then grow its string in place, and a return need not count. */
    private static boolean isLastUse(Chunk chunk, int pc, int word) {
        int operand = chunk.code[pc + word];
        Op op = Op.at(chunk.code, pc);
        return Operand.registerIndex(operand) >= CallFrame.firstOwnedRegister(chunk)
                && (op == Op.RETURN || (op == Op.ADD && word == 2 && operand == chunk.code[pc + 1]));
    }
}
