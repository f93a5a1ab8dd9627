package org.eigenscript.jit.lower;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;

/** Removes the jumps that the order of the blocks has made needless. */
final class Jumps {
    private Jumps() {}

    static List<Instruction> simplify(List<Instruction> code) {
        List<Instruction> reachable = thread(code);
        List<Instruction> simpler = new ArrayList<>(reachable.size());
        for (int i = 0; i < reachable.size(); i++) {
            Instruction instruction = reachable.get(i);
            Instruction previous = simpler.isEmpty() ? instruction : simpler.getLast();
            if (instruction.op != LowOp.JUMP) {
                simpler.add(instruction);
            } else if (previous.op == LowOp.BRANCH && labelFollows(reachable, i, previous.label)) {
                previous.condition = previous.condition.negated();
                previous.label = instruction.label;
            } else if (!labelFollows(reachable, i, instruction.label)) {
                simpler.add(instruction);
            }
        }
        return simpler;
    }

    /** Sends jumps to a jump straight on, and drops the jumps that nothing reaches any more. */
    private static List<Instruction> thread(List<Instruction> code) {
        Map<Integer, Integer> forwards = new HashMap<>();
        BitSet blockStarts = new BitSet();
        for (int i = 0; i + 1 < code.size(); i++) {
            Instruction label = code.get(i);
            if (label.op == LowOp.LABEL && label.startsBlock && code.get(i + 1).op == LowOp.JUMP) {
                forwards.put(label.label, code.get(i + 1).label);
                blockStarts.set(i);
            }
        }
        List<Instruction> kept = new ArrayList<>(code.size());
        for (int i = 0; i < code.size(); i++) {
            Instruction instruction = code.get(i);
            if (blockStarts.get(i)) {
                // Every block ends in a jump, so nothing falls into this one.
                i++;
                continue;
            }
            while (!isLabel(instruction) && forwards.containsKey(instruction.label)) {
                instruction.label = forwards.get(instruction.label);
            }
            kept.add(instruction);
        }
        return kept;
    }

    private static boolean isLabel(Instruction instruction) {
        return instruction.op == LowOp.LABEL || instruction.op == LowOp.LOOP_LABEL;
    }

    private static boolean labelFollows(List<Instruction> code, int index, int label) {
        for (int i = index + 1; i < code.size() && isLabel(code.get(i)); i++) {
            if (code.get(i).label == label) {
                return true;
            }
        }
        return false;
    }
}
