package org.eigenscript.jit.translate;

import java.util.Arrays;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.bytecode.Types;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.ir.Shortcut;
import org.jspecify.annotations.Nullable;

/** The nodes that hand an instruction to Java, and the choice of the {@link Shortcut} that is tried first. */
final class RuntimeCalls {
    private final FrameBuilder frame;
    private final GraphBuilder out;

    RuntimeCalls(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
    }

    Node of(Op op) {
        return switch (op) {
            case ADD -> of(op, Shortcut.CONCAT, 0);
            case MODULO -> of(op, Shortcut.MODULO, 0);
            case EQUAL -> of(op, Shortcut.EQUAL, Shortcut.IF_EQUAL);
            case NOT_EQUAL -> of(op, Shortcut.EQUAL, Shortcut.IF_LESS | Shortcut.IF_GREATER);
            case LESS -> of(op, Shortcut.ORDER, Shortcut.IF_LESS);
            case LESS_EQUAL -> of(op, Shortcut.ORDER, Shortcut.IF_LESS | Shortcut.IF_EQUAL);
            case GREATER -> of(op, Shortcut.ORDER, Shortcut.IF_GREATER);
            case GREATER_EQUAL -> of(op, Shortcut.ORDER, Shortcut.IF_GREATER | Shortcut.IF_EQUAL);
            case CONTAINS -> of(op, (frame.expected(2) & Types.STRING) == 0 ? null : Shortcut.INDEX_OF, 1);
            case LOOP_ITEMS ->
                of(op, (frame.expected(2) & Types.STRING) == 0 || immediate(op) != 0 ? null : Shortcut.IF_ASCII, 0);
            case FORMAT_VALUE -> of(op, Shortcut.FORMAT_VALUE, 0);
            case HAS_ROOM -> of(op, Shortcut.HAS_ROOM, 0);
            case FORMAT -> of(op, Shortcut.FORMAT, frame.word(2));
            case SLICE -> of(op, (frame.expected(2) & Types.STRING) == 0 ? null : Shortcut.SLICE, 0);
            case OBSERVE, OBSERVE_LATER -> alone(op, Shortcut.OBSERVE, Recording.of(Recording.event(immediate(op)), 0));
            case OBSERVE_CELL ->
                immediate(op) < Recording.UNASKED ? alone(op, Shortcut.OBSERVE_CELL, immediate(op)) : of(op, null, 0);
            case IS_QUIET -> alone(op, Shortcut.IS_QUIET, 0);
            case PREDICATE -> alone(op, Shortcut.PREDICATE, immediate(op));
            case BARE_PREDICATE -> alone(op, Shortcut.BARE_PREDICATE, immediate(op));
            default -> of(op, null, 0);
        };
    }

    private int immediate(Op op) {
        return frame.word(op.immediateOperand());
    }

    /** For a shortcut that no other thread may run beside. */
    private Node alone(Op op, Shortcut shortcut, long parameter) {
        return of(op, out.isThreaded() ? null : shortcut, parameter);
    }

    Node of(Op op, @Nullable Shortcut shortcut, long parameter) {
        Node call = add(op.hasResult() ? Rep.VALUE : Rep.NONE, frame.operands(1), shortcut, parameter);
        call.writes = op.effect() == Op.Effect.ANY ? Alias.ALL : out.safepointWrites();
        call.writes |= op == Op.OBSERVE_CELL ? Alias.TRAJECTORIES : 0;
        call.writes |= mayChangeList() ? Alias.LIST | Alias.ITEMS : 0;
        call.types &= op.resultTypes();
        return call;
    }

    private boolean mayChangeList() {
        return frame.chunk.isCompound(frame.pc) && (frame.operand(2).types & Types.LIST) != 0;
    }

    /** A call that Java makes. It finds the callee after the arguments. */
    Node call(long writes, @Nullable Shortcut shortcut, long parameter) {
        Node[] arguments = frame.operands(CallInstruction.FIRST_ARGUMENT);
        Node[] inputs = Arrays.copyOf(arguments, arguments.length + 1);
        inputs[arguments.length] = frame.operand(2);
        Node call = add(Rep.VALUE, inputs, shortcut, parameter);
        call.writes = writes | out.safepointWrites();
        return call;
    }

    private Node add(Rep rep, Node[] inputs, @Nullable Shortcut shortcut, long parameter) {
        Node call = frame.failing(NodeKind.RUNTIME, rep, inputs);
        call.shortcut = shortcut;
        call.immediate = parameter;
        return out.add(call);
    }
}
