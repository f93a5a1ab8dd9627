package org.eigenscript.jit.translate;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.vm.library.Builtin.Intrinsic;

/** The common cases of the builtins that dominate real programs. Every other case fails a guard and reaches the builtin itself. */
final class Intrinsics {
    private static final int FIRST = CallInstruction.FIRST_ARGUMENT;
    private static final int SECOND = FIRST + 1;
    private static final int THIRD = FIRST + 2;
    private static final int SIZED = Types.STRING | Types.LIST | Types.DICT | Types.BUFFER;
    private static final int LARGEST_BYTE = 255;

    private final FrameBuilder frame;
    private final GraphBuilder out;

    Intrinsics(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
    }

    /** Returns false, having emitted nothing, if the call is not one of those cases. */
    boolean translate(Intrinsic builtin, int count) {
        boolean onlyNumbers = count > 0;
        for (int i = 0; i < count; i++) {
            onlyNumbers &= Types.areNumeric(frame.expected(FIRST + i));
        }
        if (onlyNumbers && new MathIntrinsics(frame).translate(builtin, count)) {
            return true;
        }
        return switch (count) {
            case 1 -> unary(builtin, frame.operand(FIRST), frame.expected(FIRST));
            case 2 -> binary(builtin, frame.expected(FIRST), frame.expected(SECOND));
            case 3 -> ternary(builtin, frame.expected(FIRST), frame.expected(SECOND), frame.expected(THIRD));
            default -> false;
        };
    }

    private boolean unary(Intrinsic builtin, Node value, int types) {
        return switch (builtin) {
            case LEN -> types != 0 && Types.within(types, SIZED) && length(value, types);
            case BUF_LEN -> types == Types.BUFFER && length(value, types);
            case TYPE -> frame.finish(frame.strings.typeOf(value));
            case ORD -> types == Types.STRING && frame.finish(frame.strings.firstByte(value));
            case CHR -> Types.areNumeric(types) && character(frame.checks.integer(value));
            case STR -> value.types == Types.STRING ? frame.finish(value) : shortcut(Shortcut.FORMAT, 1, Types.STRING);
            case NUM -> shortcut(Shortcut.PARSE_NUMBER, 0, Types.NUMBER);
            // A lone list may be a condition and its message.
            case ASSERT -> (types & Types.LIST) == 0 && types != 0 && require();
            case YIELD -> frame.finish(new RuntimeCalls(frame).call(Alias.ALL, Shortcut.YIELD, 0));
            case THROW -> frame.jumpToCatch(value);
            default -> false;
        };
    }

    private boolean binary(Intrinsic builtin, int first, int second) {
        Node left = frame.operand(FIRST);
        Node right = frame.operand(SECOND);
        return switch (builtin) {
            case APPEND -> first == Types.LIST && !frame.stores.meetsShared() && append(left, right);
            case CHAR_AT -> first == Types.STRING && Types.areNumeric(second) && characterAt(left, right);
            case GET_AT -> first == Types.LIST && Types.areNumeric(second) && item(left, Types.LIST, right);
            case BUF_GET -> isBufferItem(first, second) && item(left, Types.BUFFER, right);
            case HAS_KEY ->
                first == Types.DICT
                        && second == Types.STRING
                        && frame.finish(out.compare(
                                frame.dicts.isFound(frame.dicts.find(frame.checks.object(left, Kind.DICT), right))));
            case ASSERT -> first != 0 && require();
            case STARTS_WITH -> shortcut(Shortcut.STARTS_WITH, 0, Types.BOOL);
            case INDEX_OF -> shortcut(Shortcut.INDEX_OF, 0, Types.NUMBER);
            case CONTAINS -> shortcut(Shortcut.INDEX_OF, 1, Types.BOOL);
            case LIST_TRUNCATE -> change(Shortcut.TRUNCATE_LIST, Alias.LIST | Alias.ITEMS);
            case LIST_REMOVE_AT -> change(Shortcut.REMOVE_ITEM, Alias.LIST | Alias.ITEMS);
            case TEXT_BUILDER_APPEND -> change(Shortcut.ADD_PART, Alias.BUFFER);
            default -> false;
        };
    }

    private boolean ternary(Intrinsic builtin, int first, int second, int third) {
        Node target = frame.operand(FIRST);
        return switch (builtin) {
            case SUBSTR ->
                isOneCharacter(first, second)
                        ? characterAt(target, frame.operand(SECOND))
                        : shortcut(Shortcut.SUBSTRING, 0, Types.STRING);
            case DICT_SET -> first == Types.DICT && second == Types.STRING && frame.dicts.setByProbe(FIRST, target);
            case SET_AT ->
                first == Types.LIST
                        && Types.areNumeric(second)
                        && frame.stores.canOverwrite(THIRD)
                        && store(Types.LIST, target);
            case BUF_SET ->
                isBufferItem(first, second)
                        && Types.areNumeric(third)
                        && store(Types.BUFFER, frame.graph.value(Value.NULL));
            default -> false;
        };
    }

    private boolean isOneCharacter(int first, int second) {
        return first == Types.STRING
                && Types.areNumeric(second)
                && frame.operand(THIRD).is(Value.ONE)
                && !frame.has(Feedback.IRREGULAR);
    }

    /** These builtins take no negative index. */
    private boolean isBufferItem(int first, int second) {
        return first == Types.BUFFER && Types.areNumeric(second) && !frame.has(Feedback.IRREGULAR);
    }

    private boolean shortcut(Shortcut shortcut, long parameter, int result) {
        Node call = new RuntimeCalls(frame).call(0, shortcut, parameter);
        call.types = result;
        return frame.finish(call);
    }

    private boolean change(Shortcut shortcut, long writes) {
        return !out.isThreaded() && frame.finish(new RuntimeCalls(frame).call(writes, shortcut, 0));
    }

    private boolean length(Node value, int types) {
        frame.checks.eachType(value, types, type -> frame.finishArm(frame.objects.length(value, type)));
        return true;
    }

    private boolean character(Node code) {
        frame.checks.guard(Comparison.ofNumbers(Condition.GREATER_EQUAL, code, frame.graph.value(Value.ZERO)));
        frame.checks.guard(Comparison.ofNumbers(Condition.LESS_EQUAL, code, frame.graph.value(Value.of(LARGEST_BYTE))));
        // The mask keeps the read within the table even if it is moved above the guards.
        return frame.finish(frame.strings.shortString(
                frame.numbers.arithmetic(NodeKind.BIT_AND, 0, code, frame.graph.value(Value.of(LARGEST_BYTE)))));
    }

    private boolean characterAt(Node text, Node index) {
        return frame.has(Feedback.IRREGULAR)
                ? item(text, Types.STRING, index)
                : frame.finish(frame.strings.characterAt(text, index));
    }

    private boolean require() {
        frame.tests.require(FIRST);
        return true;
    }

    private boolean append(Node list, Node item) {
        frame.stores.append(list, item, false);
        return frame.finish(list);
    }

    private boolean item(Node sequence, int type, Node index) {
        return frame.finish(frame.objects.loadItem(type, frame.objects.checkedItem(sequence, type, index)));
    }

    private boolean store(int type, Node result) {
        frame.objects.storeItem(type, FIRST);
        return frame.finish(result);
    }
}
