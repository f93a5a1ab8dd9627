package org.eigenscript.jit.translate;

import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.vm.runtime.LateObservation;

/** The recording of writes. */
final class ObserverInstructions {
    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    ObserverInstructions(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;
    }

    void forgetLast(Node assigned, long last) {
        Node forget = out.make(NodeKind.FORGET_LAST, Rep.NONE, assigned);
        forget.immediate = last;
        out.add(forget);
    }

    /** A handler's case says by {@link Feedback#GENERIC} that the instruction has been switched on. */
    void observeLater() {
        int recording = frame.word(Op.OBSERVE_LATER.immediateOperand());
        if (frame.handler == null ? graph.assumptions.observesLater() : frame.has(Feedback.GENERIC)) {
            frame.finish(frame.runtime(Op.OBSERVE_LATER));
            return;
        }
        if (Recording.event(recording) != Event.BIND) {
            forgetLast(frame.operand(3), LateObservation.whileOff(recording));
        }
        frame.finish(graph.value(LateObservation.whileOff(recording)));
    }

    boolean remember() {
        if (frame.has(Feedback.IRREGULAR)) {
            return false;
        }
        out.add(frame.failing(NodeKind.HISTORY_OFF, Rep.NONE));
        return frame.finish(graph.none());
    }

    /** For a cell that is bound, and that the chunk keeps alive. Returns false if a value may have to be measured. */
    boolean record(Node cell, Node value) {
        int recording = frame.word(Op.OBSERVE_CELL.immediateOperand());
        if (out.isThreaded() || (frame.has(Feedback.IRREGULAR) && (recording & Recording.UNASKED) == 0)) {
            return false;
        }
        Node record = frame.failing(NodeKind.RECORD, Rep.NONE, cell, value);
        record.immediate = recording;
        // It fails until the allowance is used up, so it gets a second chance.
        record.blame = Feedback.WIDE;
        out.add(record);
        return frame.finish(graph.none());
    }
}
