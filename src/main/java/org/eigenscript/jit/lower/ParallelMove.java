package org.eigenscript.jit.lower;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.vm.frames.CallFrame;

/** Moves that must seem to happen at once, put into an order in which none destroys another's source. */
final class ParallelMove {
    /** Places are registers, this one, or from {@link #frameSlot}. */
    private static final int SPARE = Registers.COUNT;

    private static final int FIRST_SLOT = SPARE + 1 + CallFrame.HEADER_BYTES;

    private final Emitter out;
    private final List<int[]> moves = new ArrayList<>();
    private final Map<Integer, Long> constants = new LinkedHashMap<>();

    ParallelMove(Emitter out) {
        this.out = out;
    }

    static int frameSlot(int offset) {
        return FIRST_SLOT + offset;
    }

    void add(int to, int from) {
        if (to != from) {
            moves.add(new int[] {to, from});
        }
    }

    void addConstant(int to, long bits) {
        constants.put(to, bits);
    }

    void emit() {
        while (!moves.isEmpty()) {
            int ready = 0;
            while (ready < moves.size() && isRead(moves.get(ready)[0])) {
                ready++;
            }
            if (ready < moves.size()) {
                int[] move = moves.remove(ready);
                move(move[0], move[1]);
            } else {
                breakCycle(moves.getFirst()[0]);
            }
        }
        for (Map.Entry<Integer, Long> constant : constants.entrySet()) {
            if (constant.getKey() < Registers.COUNT) {
                out.constant(constant.getKey(), constant.getValue());
            } else {
                out.storeImmediate(Long.BYTES, address(constant.getKey()), constant.getValue());
            }
        }
    }

    private boolean isRead(int place) {
        for (int[] move : moves) {
            if (move[1] == place) {
                return true;
            }
        }
        return false;
    }

    private void breakCycle(int place) {
        move(SPARE, place);
        for (int[] move : moves) {
            if (move[1] == place) {
                move[1] = SPARE;
            }
        }
    }

    private void move(int to, int from) {
        if (to < Registers.COUNT && from < Registers.COUNT) {
            out.unary(LowOp.MOVE, to, from);
        } else if (to < Registers.COUNT) {
            out.load(to, address(from));
        } else {
            out.store(address(to), from < Registers.COUNT ? from : out.load(out.registers.scratch(), address(from)));
        }
    }

    private Emitter.Address address(int place) {
        return place == SPARE ? out.inContext(NativeContext.SPARE) : out.inSpills(place - FIRST_SLOT);
    }
}
