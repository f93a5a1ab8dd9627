package org.eigenscript.jit.ir;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Kind;
import org.eigenscript.heap.Value;

/** The common cases of the builtins that dominate real programs. Every other case fails a guard and reaches the builtin itself. */
final class Intrinsics {
    private static final int FIRST = CallInstruction.FIRST_ARGUMENT;
    private static final int SECOND = FIRST + 1;
    private static final int SIZED = Types.STRING | Types.LIST | Types.DICT | Types.BUFFER;

    private final FrameBuilder frame;
    private final GraphBuilder out;

    Intrinsics(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
    }

    /** Returns false, having emitted nothing, if the call is not one of those cases. */
    boolean translate(String builtin, int count) {
        if (count == 1) {
            return unary(builtin, frame.operand(FIRST), frame.expected(FIRST));
        }
        return count == 2 && binary(builtin, frame.expected(FIRST), frame.expected(SECOND));
    }

    private boolean unary(String builtin, Node value, int types) {
        return switch (builtin) {
            case "len" -> types != 0 && Types.within(types, SIZED) && length(value, types);
            case "floor" -> types == Types.NUMBER && onNumber(Opcode.FLOOR, value);
            case "ceil" -> types == Types.NUMBER && onNumber(Opcode.CEIL, value);
            case "abs" -> types == Types.NUMBER && onNumber(Opcode.ABS, value);
            case "sqrt" -> types == Types.NUMBER && squareRoot(frame.checks.number(value));
            case "ord" ->
                types == Types.STRING
                        && frame.finish(out.load(
                                Rep.INT,
                                1,
                                frame.objects.checkedItem(value, Types.STRING, frame.graph.value(Value.ZERO))));
            default -> false;
        };
    }

    private boolean binary(String builtin, int first, int second) {
        Node left = frame.operand(FIRST);
        Node right = frame.operand(SECOND);
        return switch (builtin) {
            case "append" -> first == Types.LIST && !frame.stores.meetsShared() && append(left, right);
            case "char_at" -> first == Types.STRING && second == Types.NUMBER && item(left, Types.STRING, right);
            case "has_key" ->
                first == Types.DICT
                        && second == Types.STRING
                        && frame.finish(out.compare(
                                frame.dicts.isFound(frame.dicts.find(frame.checks.object(left, Kind.DICT), right))));
            default -> false;
        };
    }

    private boolean length(Node value, int types) {
        frame.checks.eachType(value, types, type -> frame.finishArm(frame.objects.length(value, type)));
        return true;
    }

    /** A call leaves no feedback on fractions, so these work on integers only if their input is one already. */
    private boolean onNumber(Opcode op, Node value) {
        return frame.finish(frame.numbers.arithmetic(op, Feedback.FRACTION, frame.checks.number(value)));
    }

    private boolean squareRoot(Node number) {
        frame.checks.guard(Test.ofNumbers(Condition.GREATER_EQUAL, number, frame.graph.value(Value.ZERO)));
        return onNumber(Opcode.SQRT, number);
    }

    private boolean append(Node list, Node item) {
        frame.stores.append(list, item, false);
        return frame.finish(list);
    }

    private boolean item(Node sequence, int type, Node index) {
        return frame.finish(frame.objects.loadItem(type, frame.objects.checkedItem(sequence, type, index)));
    }
}
