package org.eigenscript.vm.runtime;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.bytecode.VariableNames;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Observer;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.jspecify.annotations.Nullable;

/**
 * A program that may meet unknown code does not record its functions' variables until code arrives whose bare predicates can read
 * them. Each of their assignments has an {@link Op#OBSERVE_LATER}, which this switches on.
 */
public final class LateObservation {
    private final Vm vm;
    private volatile boolean isOn;

    LateObservation(Vm vm) {
        this.vm = vm;
    }

    public boolean isOn() {
        return isOn;
    }

    /** Runs the instruction. The result is owned. */
    public long observe(Observer observer, long trajectory, long value, int recording) {
        Event event = Recording.event(recording);
        if (isOn) {
            return observer.record(
                    trajectory, value, event, /* isAsked= */ !vm.needs().isWatched());
        }
        if (event != Event.BIND) {
            observer.forgetLast(value, whileOff(recording));
        }
        return whileOff(recording);
    }

    /**
     * What stands for the trajectory, and for the last observed one, while nothing is recorded. A variable in a register needs no
     * mark yet, since its frame can be found.
     */
    public static long whileOff(int recording) {
        return (recording & Recording.CAPTURED) == 0 ? Value.NULL : Trajectories.MISSED;
    }

    public void switchOn(VmThread running) {
        if (isOn) {
            return;
        }
        running.heap().stopOthers();
        try {
            isOn = true;
            vm.discardCode(running);
            for (VmThread thread : vm.threads()) {
                markMissed(thread);
            }
        } finally {
            running.heap().resumeOthers();
        }
    }

    private static void markMissed(VmThread thread) {
        boolean hasMissed = false;
        for (FrameStack stack : thread.stacks()) {
            for (long frame = stack.top; frame != stack.base(); frame = CallFrame.caller(frame)) {
                hasMissed |= markMissed(frame, thread.chunkOf(frame));
            }
        }
        long last = thread.heap().context() + Context.LAST_OBSERVED;
        if (hasMissed && Memory.getLong(last) == Value.NULL) {
            Memory.putLong(last, Trajectories.MISSED);
        }
    }

    /** Marks the variables that a frame may have assigned: by an earlier instruction, or by any in a loop that it is in. */
    private static boolean markMissed(long frame, Chunk chunk) {
        int[] code = chunk.code;
        int at = CallFrame.pc(frame);
        boolean hasMissed = false;
        for (int pc = 0, end = at; pc < end; pc += Op.at(code, pc).length(code, pc)) {
            Op op = Op.at(code, pc);
            if (op == Op.LOOP && code[pc + 1] > at) {
                end = Math.max(end, code[pc + 1]);
            } else if (op == Op.OBSERVE_LATER && isTrajectory(chunk.names.variable(code[pc + 1], at))) {
                if (Memory.getLong(frame + code[pc + 1]) == Value.NULL) {
                    Memory.putLong(frame + code[pc + 1], Trajectories.MISSED);
                }
                hasMissed = true;
            }
        }
        return hasMissed;
    }

    private static boolean isTrajectory(@Nullable String name) {
        return name != null && name.endsWith(VariableNames.TRAJECTORY);
    }
}
