package org.eigenscript.jit.translate;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.vm.library.Builtin;

/**
 * The two ends of a handler's graph. In between, the instruction is translated as it is for optimised code. The operands are read
 * from the chunk's image and from the frame, and each way out of the instruction dispatches the next.
 */
final class HandlerBuilder {
    final HandlerShape shape;

    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final int[] code;
    private final Op op;

    HandlerBuilder(FrameBuilder frame, HandlerShape shape) {
        this.frame = frame;
        this.shape = shape;
        out = frame.out;
        code = frame.chunk.code;
        op = Op.at(code, 0);
    }

    /** Whether it moves between frames or counts heat. Such a handler is all in its lowering. */
    boolean isControl() {
        return op == Op.JUMP || op == Op.LOOP || (op == Op.CALL && shape.intrinsic() == Builtin.Intrinsic.NONE);
    }

    void readOperands(Node[] registers) {
        for (int operand = 1; operand < op.length(code, 0); operand++) {
            if (op.isValue(operand) || op.letter(operand) == 'U') {
                registers[Operand.registerIndex(code[operand])] = read(operand);
            }
        }
    }

    private Node read(int operand) {
        HandlerShape.Mode mode = shape.modes().get(operand);
        int types = frame.chunk.feedback.seen[operand];
        // A handler is chosen by the types that were seen, and a constant can have no other. Nor can a loop's counter
        // and limit.
        boolean isKnown = (mode == HandlerShape.Mode.CONSTANT && Integer.bitCount(types) == 1)
                || shape.trustsNumbers()
                || (op == Op.NEXT && operand >= op.find('U'));
        Node value = out.make(
                mode == HandlerShape.Mode.CONSUMED ? NodeKind.INCOMING : NodeKind.PARAMETER,
                isKnown && types == Types.NUMBER ? Rep.DOUBLE : Rep.VALUE);
        value.immediate = operand;
        value.types = isKnown ? types : Types.ANY;
        return out.add(value);
    }

    /** A word of the instruction that is no value operand. */
    Node word(int operand, Rep rep) {
        Node word = out.make(NodeKind.PARAMETER, rep);
        word.immediate = operand;
        return out.add(word);
    }

    void checkWidth(Node result) {
        if (shape.resultWidth() != Feedback.FRACTION) {
            Node check = frame.failing(NodeKind.TO_INT, Rep.INT, result);
            check.immediate = shape.resultWidth() == Feedback.WIDE ? 1 : 0;
            out.add(check);
        }
    }

    /** Ends a way through the handler. The end of the code stands for the next instruction, and any later pc for the jump's target. */
    void dispatch(Node[] registers, int target) {
        boolean jumps = target > code.length;
        Node dispatch = out.make(NodeKind.DISPATCH, Rep.NONE);
        dispatch.immediate = jumps ? 1 : 0;
        if (!jumps && op.hasResult() && op.length(code, 0) == code.length && !isControl()) {
            dispatch.addInput(registers[Operand.registerIndex(code[1])]);
            if (op.find('U') != 0) {
                dispatch.addInput(registers[Operand.registerIndex(code[op.find('U')])]);
            }
        }
        out.end(dispatch);
    }
}
