package org.eigenscript.jit.translate;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.jit.ir.StringPrefixes;
import org.jspecify.annotations.Nullable;

/** Strings. One that is read from the VM's table of short strings is compared by its place there, and often never loaded. */
final class StringInstructions {
    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    StringInstructions(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;
    }

    /** The address of the table's first entry. */
    private Node table() {
        return frame.handler != null
                ? frame.handler.word(HandlerShape.SHORT_STRINGS, Rep.RAW)
                : graph.word(Lists.items(graph.assumptions.shortStrings()));
    }

    Node shortString(Node index) {
        Node string = out.loadValue(new GraphBuilder.Place(table(), index, 0, Alias.IMMUTABLE, graph.none()));
        string.types = Types.STRING;
        return string;
    }

    private @Nullable Node indexOf(Node string) {
        return string.op == NodeKind.LOAD && string.input(0) == table() ? string.input(1) : null;
    }

    /** The same, if that is a byte's or the empty string's. */
    private @Nullable Node codeOf(Node string) {
        Node index = indexOf(string);
        return index == null || index.op == NodeKind.TYPE_INDEX ? null : index;
    }

    private int indexOf(long string) {
        int length = Strings.length(string);
        if (length <= 1) {
            return length == 0 ? Strings.EMPTY_INDEX : Strings.byteAt(string, 0);
        }
        long table = graph.assumptions.shortStrings();
        for (int index = Strings.TYPE_LABELS; index < Lists.size(table); index++) {
            if (Strings.equal(Lists.get(table, index), string)) {
                return index;
            }
        }
        return -1;
    }

    private Node number(int number) {
        return graph.value(Value.of(number));
    }

    Node typeOf(Node value) {
        Kind kind = Types.soleKind(value.types);
        if (kind != null || value.isNumber()) {
            int index = Strings.TYPE_LABELS + (kind == null ? 0 : 3 + kind.code());
            return graph.value(Lists.get(graph.assumptions.shortStrings(), index));
        }
        return shortString(integer(NodeKind.TYPE_INDEX, value));
    }

    private Node integer(NodeKind op, Node input) {
        Node node = out.make(op, Rep.INT, input);
        node.min = -1;
        node.max = Short.MAX_VALUE;
        return out.add(node);
    }

    /** The byte at a position that must not be negative, or a number that stands for none. */
    private Node byteOr(Node text, Node index, int none) {
        Node length = frame.objects.length(text, Types.STRING);
        Node position = frame.checks.integer(index);
        return frame.checks.integer(new Choice(out)
                .when(
                        Comparison.ofWords(Condition.BELOW, position, length),
                        () -> out.load(Rep.INT, 1, frame.objects.item(text, Types.STRING, position, out.byBranch())))
                .otherwise(() -> {
                    frame.checks.guard(
                            Comparison.ofNumbers(Condition.GREATER_EQUAL, position, number(0)), Feedback.IRREGULAR);
                    return number(none);
                }));
    }

    Node characterAt(Node text, Node index) {
        frame.checks.number(index);
        return shortString(byteOr(text, index, Strings.EMPTY_INDEX));
    }

    Node firstByte(Node text) {
        Node code = codeOf(text);
        if (code == null) {
            return byteOr(text, number(0), -1);
        }
        return code.op == NodeKind.LOAD
                ? code
                : new Choice(out).when(isEmpty(code).negated(), () -> code).otherwise(() -> number(-1));
    }

    private Comparison isEmpty(Node code) {
        return Comparison.ofNumbers(Condition.EQUAL, code, number(Strings.EMPTY_INDEX));
    }

    /** The test that any value equals one that must be a string. */
    Comparison equal(Node value, Node string) {
        Node index = indexOf(value);
        Node other = indexOf(string);
        if (index != null && other != null) {
            return Comparison.ofNumbers(Condition.EQUAL, index, other);
        }
        if (!string.isConstant() || string.types != Types.STRING) {
            return isNonzero(sameBytes(value, string));
        }
        if (index != null) {
            return Comparison.ofNumbers(Condition.EQUAL, index, number(indexOf(string.immediate)));
        }
        Comparison matches = Comparison.ofWords(
                Condition.EQUAL,
                out.add(NodeKind.SIGNATURE, Rep.RAW, value),
                graph.word(StringPrefixes.of(string.immediate)));
        return Strings.length(string.immediate) <= StringPrefixes.MAX_EXACT
                ? matches
                : isNonzero(new Choice(out)
                        .when(matches, () -> sameBytes(value, string))
                        .otherwise(() -> number(0)));
    }

    private Comparison isNonzero(Node flag) {
        return Comparison.ofNumbers(Condition.NOT_EQUAL, flag, number(0));
    }

    private Node sameBytes(Node value, Node string) {
        return out.add(NodeKind.STRING_EQUAL, Rep.INT, value, string, frame.checks.object(string, Kind.STRING));
    }

    /** Checks that two values are strings. Returns the test for an order between them, if one of them is known to be a single byte. */
    @Nullable
    Comparison order(Condition condition, Node left, Node right) {
        frame.checks.object(left, Kind.STRING);
        frame.checks.object(right, Kind.STRING);
        return isOneByte(left) || isOneByte(right) ? Comparison.ofNumbers(condition, rank(left), rank(right)) : null;
    }

    private static boolean isOneByte(Node string) {
        return string.isConstant() && string.types == Types.STRING && Strings.length(string.immediate) == 1;
    }

    private Node rank(Node string) {
        return isOneByte(string)
                ? number(2 * Strings.byteAt(string.immediate, 0))
                : integer(NodeKind.RANK, frame.checks.object(string, Kind.STRING));
    }

    boolean freeze() {
        Node value = frame.operand(2);
        if (!Types.within(frame.expected(2), Types.IMMUTABLE)) {
            return false;
        }
        if (!Types.within(value.types, Types.IMMUTABLE)) {
            frame.checks.guard(Comparison.ofWords(Condition.BELOW, value, graph.word(Value.pointer(Kind.BUFFER, 0))));
        }
        return frame.finish(value);
    }

    /** A sum whose operands are expected to be strings. */
    Node join() {
        Node left = frame.operand(2);
        Node right = frame.operand(3);
        frame.checks.object(left, Kind.STRING);
        frame.checks.object(right, Kind.STRING);
        if (!frame.diesHere(2) || left == right) {
            Node sum = frame.runtime(Op.ADD);
            sum.types = Types.STRING;
            sum.writes = out.safepointWrites();
            return sum;
        }
        Node joined = frame.failing(NodeKind.APPEND, Rep.VALUE, left, right);
        joined.snapshot = frame.snapshotWith(2, graph.value(Value.NULL));
        joined.types = Types.STRING;
        joined.writes = out.safepointWrites();
        joined.shortcut = Shortcut.APPEND;
        return out.add(joined);
    }
}
