package org.eigenscript.jit.handlers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.lir.ImageLayout;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.vm.library.Builtin.Intrinsic;

/**
 * The cases that have handlers. It says nothing of what an instruction does. Within one variant they run from narrow to wide: a
 * handler records nothing, so one that covers more than has been seen hides something from the optimiser.
 */
final class Cases {
    private static final int ANY = Types.ANY;
    private static final int NUMBER = Types.NUMBER;
    private static final int NUMERIC = Types.NUMERIC;
    private static final int STRING = Types.STRING;
    private static final int LIST = Types.LIST;
    private static final int DICT = Types.DICT;
    private static final int BUFFER = Types.BUFFER;
    private static final int CELL = Types.of(Kind.CELL);
    private static final int SCOPE = Types.of(Kind.SCOPE) | Types.of(Kind.NAMESPACE);
    private static final int IRREGULAR = Feedback.IRREGULAR;
    private static final int WIDTHS = Feedback.WIDE | Feedback.FRACTION;
    private static final int LOOKUP = IRREGULAR | Feedback.MODULE;
    private static final int MAX_ANCESTOR = 4;
    private static final int MAX_SMALL = 13;

    /** What the optimiser tells apart in a value that is read or stored. */
    private static final List<Integer> KINDS = List.of(NUMBER, Types.BOOL, ANY);

    private static final List<Integer> TRUTHS =
            List.of(Types.BOOL, NUMBER, Types.NULL, STRING, LIST, DICT, Types.BOUND);

    private final List<Case> all = new ArrayList<>();
    private final boolean threaded;

    private Cases(boolean threaded) {
        this.threaded = threaded;
    }

    static List<Case> all(boolean threaded) {
        Cases cases = new Cases(threaded);
        cases.control();
        cases.arithmetic();
        for (Op jump : Arrays.asList(null, Op.JUMP_IF, Op.JUMP_UNLESS)) {
            int first = cases.all.size();
            cases.tests();
            cases.all.subList(first, cases.all.size()).forEach(test -> test.jump = jump);
        }
        cases.variables();
        cases.literals();
        cases.subscripts();
        cases.fields();
        cases.observation();
        cases.mathIntrinsics();
        cases.otherIntrinsics();
        return cases.all;
    }

    private Case add(Op op, int... operands) {
        all.add(new Case(op, operands));
        return all.getLast();
    }

    private void control() {
        add(Op.MOVE, ANY);
        add(Op.RETURN, ANY);
        add(Op.LOOP);
        add(Op.JUMP);
        add(Op.JUMP).isBackward = true;
        for (int types : TRUTHS) {
            add(Op.JUMP_IF, types);
            add(Op.JUMP_UNLESS, types);
        }
        add(Op.JUMP_IF_SAME, ANY, ANY);
        add(Op.JUMP_UNLESS_SAME, ANY, ANY);
        for (int count = 0; count <= ImageLayout.MAX_VARIADIC; count++) {
            add(Op.CALL, repeated(count, Types.FUNCTION));
            add(Op.CALL, repeated(count, Types.BUILTIN));
            add(Op.CALL, repeated(count, Types.FUNCTION)).assuming(Feedback.MANY_TARGETS, 0);
        }
        add(Op.DISPATCH_TARGET, LIST, NUMBER).giving(Types.FUNCTION);
        for (int types : List.of(LIST, BUFFER, LIST | BUFFER)) {
            add(Op.LOOP_ITEMS, types);
            add(Op.LOOP_LENGTH, types);
        }
        add(Op.LOOP_ITEMS, STRING);
        add(Op.LOOP_ITEMS, LIST).with(1);
        for (int types : List.of(LIST, BUFFER, STRING, LIST | BUFFER | STRING)) {
            add(Op.LOOP_LENGTH, types).with(1);
        }
        for (int count = 1; count <= 3; count++) {
            int[] numbers = new int[count];
            Arrays.fill(numbers, NUMBER);
            for (int part = 0; part < 3; part++) {
                add(Op.RANGE, numbers).with(part).assuming(0, WIDTHS);
                add(Op.RANGE, numbers).with(part).assuming(Feedback.WIDE, 0);
            }
        }
        add(Op.NEXT, NUMBER, NUMBER, NUMBER).assuming(Feedback.FRACTION, IRREGULAR);
        for (int kind : KINDS) {
            add(Op.NEXT, LIST, NUMBER, NUMBER).giving(kind);
        }
        add(Op.NEXT, BUFFER, NUMBER, NUMBER);
        add(Op.NEXT, STRING, NUMBER, NUMBER);
        add(Op.NEXT, NUMBER, NUMBER, NUMBER).assuming(Feedback.FRACTION | IRREGULAR, 0);
        add(Op.NEXT, LIST | BUFFER | STRING, NUMBER, NUMBER);
    }

    /** Some leading operands, and then so many of any type. */
    private static int[] repeated(int count, int... leading) {
        int[] operands = Arrays.copyOf(leading, leading.length + count);
        Arrays.fill(operands, leading.length, operands.length, ANY);
        return operands;
    }

    private void arithmetic() {
        for (Op op : Stream.of(Op.values()).filter(Variants::isOnDoubles).toList()) {
            for (int width : List.of(0, Feedback.WIDE, Feedback.FRACTION)) {
                Case onDoubles = op == Op.NEGATE ? add(op, NUMBER) : add(op, NUMBER, NUMBER);
                onDoubles.assuming(Feedback.NUMBERS | Feedback.FRACTION, 0);
                onDoubles.refused = width == 0 ? WIDTHS : Feedback.FRACTION & ~width;
                onDoubles.resultWidth = width;
                onDoubles.trustsNumbers = op != Op.NEGATE;
            }
        }
        add(Op.DIVIDE, NUMBER, NUMBER).assuming(Feedback.NUMBERS | Feedback.FRACTION, 0).trustsNumbers = true;
        for (int flags : List.of(0, Feedback.WIDE, Feedback.WIDE | IRREGULAR, WIDTHS | IRREGULAR)) {
            add(Op.MODULO, NUMBER, NUMBER).assuming(Feedback.NUMBERS | flags, WIDTHS | IRREGULAR);
        }
        add(Op.MODULO, NUMERIC, NUMERIC).assuming(Feedback.WIDE | IRREGULAR, 0);
        for (int flags : List.of(0, Feedback.WIDE, WIDTHS)) {
            add(Op.FLOOR_DIVIDE, NUMBER, NUMBER).assuming(Feedback.NUMBERS | flags, WIDTHS);
            add(Op.POWER, NUMBER, NUMBER).assuming(Feedback.NUMBERS | flags, WIDTHS | IRREGULAR);
        }
        List<Op> bitwise = List.of(Op.BIT_AND, Op.BIT_OR, Op.BIT_XOR, Op.SHIFT_LEFT, Op.SHIFT_RIGHT);
        for (int flags : List.of(0, Feedback.WIDE, WIDTHS)) {
            for (Op op : bitwise) {
                add(op, NUMBER, NUMBER).assuming(Feedback.NUMBERS | flags, WIDTHS);
            }
            add(Op.COMPLEMENT, NUMBER).assuming(Feedback.NUMBERS | flags, WIDTHS);
        }
        for (List<Op> ops : List.of(bitwise, List.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE))) {
            for (Op op : ops) {
                add(op, NUMERIC, NUMERIC).assuming(Feedback.NUMBERS | WIDTHS, 0);
            }
        }
        add(Op.ADD, STRING, STRING);
        add(Op.ADD, ANY, ANY).assuming(Feedback.NUMBERS | WIDTHS, 0);
    }

    private void tests() {
        for (Op op : List.of(Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.LESS_EQUAL, Op.GREATER, Op.GREATER_EQUAL)) {
            add(op, NUMBER, NUMBER).assuming(Feedback.NUMBERS, 0);
            add(op, NUMERIC, NUMERIC).assuming(Feedback.NUMBERS, 0);
            if (op == Op.EQUAL || op == Op.NOT_EQUAL) {
                add(op, ANY, Types.NULL).constant(1);
                add(op, ANY, STRING);
            } else {
                add(op, STRING, STRING);
            }
            add(op, ANY, ANY).assuming(Feedback.NUMBERS, 0);
        }
        for (int types : TRUTHS) {
            add(Op.NOT, types);
        }
        add(Op.CONTAINS, DICT, STRING);
        add(Op.CONTAINS, STRING, STRING);
        add(Op.HAS_ROOM, NUMBER, ANY);
        add(Op.HAS_ROOM, ANY, ANY);
    }

    /** A case for each kind of value that a store may get as its last operand, and one that can also overwrite an object. */
    private void stores(IntFunction<Case> store) {
        for (int kind : KINDS) {
            // Beside other threads a number is stored atomically, which is right for any object.
            store.apply(kind).assuming(threaded && kind != ANY ? Feedback.SHARED : 0, Feedback.REPLACED_OBJECT);
        }
        store.apply(ANY).assuming(Feedback.REPLACED_OBJECT, 0);
    }

    private void variables() {
        for (int kind : KINDS) {
            add(Op.GET_CELL, CELL).giving(kind);
            add(Op.GET_SLOT, SCOPE).giving(kind);
        }
        add(Op.IS_BOUND, CELL);
        add(Op.FIND_CELL, SCOPE, STRING).constant(1);
        stores(kind -> add(Op.SET_CELL, CELL, kind));
        stores(kind -> add(Op.ASSIGN_CELL, CELL, CELL, kind).constant(0).constant(1));
        add(Op.ASSIGN_CELL, CELL, CELL, ANY).assuming(Feedback.REPLACED_OBJECT, 0);
        stores(kind -> add(Op.SET_SLOT, SCOPE, kind));
        add(Op.ENCLOSING);
        add(Op.CLOSURE, Types.of(Kind.CHUNK), ANY).constant(0);
        for (int hops = 1; hops <= MAX_ANCESTOR; hops++) {
            add(Op.ANCESTOR, SCOPE).with(hops);
        }
        for (int slots = 0; slots <= MAX_SMALL; slots++) {
            add(Op.NEW_SCOPE, ANY).with(slots);
        }
    }

    private void literals() {
        for (int count = 0; count <= ImageLayout.MAX_VARIADIC; count++) {
            add(Op.LIST, repeated(count));
            add(Op.RECORD, repeated(count, Types.of(Kind.SHAPE))).constant(0);
            add(Op.FORMAT, repeated(count));
        }
        for (int items = 1; items <= MAX_SMALL; items++) {
            add(Op.CHECK_UNPACK, LIST).with(items);
        }
        add(Op.PUSH, LIST, ANY);
        add(Op.PUT, DICT, STRING, ANY).assuming(IRREGULAR | Feedback.REPLACED_OBJECT, 0);
        add(Op.FREEZE, Types.IMMUTABLE);
        add(Op.FORMAT_VALUE, ANY, STRING, NUMBER).constant(1).constant(2);
    }

    private void subscripts() {
        for (int kind : KINDS) {
            add(Op.GET_INDEX, LIST, NUMBER).giving(kind).assuming(0, LOOKUP);
            add(Op.GET_INDEX, DICT, STRING).giving(kind).assuming(0, LOOKUP);
        }
        add(Op.GET_INDEX, BUFFER, NUMBER).assuming(0, LOOKUP);
        add(Op.GET_INDEX, STRING, NUMBER).assuming(0, LOOKUP);
        add(Op.GET_INDEX, LIST, NUMBER).assuming(IRREGULAR, LOOKUP);
        add(Op.GET_INDEX, DICT, STRING).assuming(IRREGULAR, LOOKUP);
        add(Op.GET_INDEX, LIST | BUFFER | STRING | DICT, NUMERIC | STRING).assuming(LOOKUP, 0);
        stores(kind -> add(Op.SET_INDEX, LIST, NUMBER, kind).assuming(0, LOOKUP));
        add(Op.SET_INDEX, BUFFER, NUMBER, NUMBER).assuming(0, LOOKUP);
        stores(kind -> add(Op.SET_INDEX, DICT, STRING, kind).assuming(0, LOOKUP));
        stores(kind -> add(Op.SET_INDEX, DICT, STRING, kind).assuming(IRREGULAR, 0));
        add(Op.SET_INDEX, LIST | BUFFER, NUMERIC, ANY).assuming(IRREGULAR | Feedback.REPLACED_OBJECT, 0);
        add(Op.SLICE, STRING, ANY, ANY);
    }

    private void fields() {
        for (int kind : KINDS) {
            field(HandlerShape.Cache.FOUND, Op.GET_FIELD, DICT, STRING).giving(kind);
        }
        for (int flags : List.of(0, IRREGULAR, LOOKUP)) {
            for (int kind : flags == 0 ? KINDS : List.of(ANY)) {
                field(HandlerShape.Cache.NONE, Op.GET_FIELD, DICT, STRING)
                        .giving(kind)
                        .assuming(flags, LOOKUP);
            }
        }
        stores(kind -> field(HandlerShape.Cache.FOUND, Op.SET_FIELD, DICT, STRING, kind));
        field(HandlerShape.Cache.ADDED, Op.SET_FIELD, DICT, STRING, ANY);
        for (int flags : List.of(0, IRREGULAR)) {
            stores(kind -> field(HandlerShape.Cache.NONE, Op.SET_FIELD, DICT, STRING, kind)
                    .assuming(flags, IRREGULAR));
        }
    }

    private Case field(HandlerShape.Cache cache, Op op, int... operands) {
        Case field =
                add(op, operands).constant(1).assuming(cache == HandlerShape.Cache.NONE ? Feedback.MANY_TARGETS : 0, 0);
        field.cache = cache;
        return field;
    }

    private void observation() {
        for (Event event : Event.values()) {
            add(Op.OBSERVE, ANY, ANY).with(Recording.of(event, 0));
            for (int flags :
                    List.of(0, Recording.UNASKED, Recording.REMEMBERED, Recording.UNASKED | Recording.REMEMBERED)) {
                add(Op.OBSERVE_CELL, CELL)
                        .constant(0)
                        .with(Recording.of(event, flags))
                        .assuming(0, flags == 0 ? IRREGULAR : 0);
            }
            add(Op.OBSERVE_CELL, CELL).with(Recording.of(event, 0)).assuming(Feedback.GENERIC, 0);
            for (int flags : List.of(0, Recording.CAPTURED)) {
                // While it is off, no trajectory is an object.
                add(Op.OBSERVE_LATER, ANY & ~Types.HEAP, ANY).with(Recording.of(event, flags));
                add(Op.OBSERVE_LATER, ANY, ANY).with(Recording.of(event, flags)).assuming(Feedback.GENERIC, 0);
            }
        }
        for (int word = 0; word < PredicateWord.values().length; word++) {
            add(Op.PREDICATE, ANY, ANY).with(word);
            add(Op.BARE_PREDICATE).with(word);
        }
        for (int isSlot = 0; isSlot <= 1; isSlot++) {
            add(Op.REMEMBER, STRING, ANY, ANY).constant(0).with(isSlot);
        }
        add(Op.CELL_TRAJECTORY, CELL);
        add(Op.FORGET_LAST, ANY);
        add(Op.IS_QUIET);
        add(Op.STATEMENT);
        add(Op.UNOBSERVE).with(1);
        add(Op.UNOBSERVE).with(-1);
    }

    private Case call(Intrinsic intrinsic, int... arguments) {
        int[] operands = repeated(arguments.length, Types.BUILTIN);
        System.arraycopy(arguments, 0, operands, 1, arguments.length);
        Case call = add(Op.CALL, operands);
        call.intrinsic = intrinsic;
        return call;
    }

    private void mathIntrinsics() {
        for (Intrinsic builtin : List.of(
                Intrinsic.ABS, Intrinsic.FLOOR, Intrinsic.CEIL, Intrinsic.ROUND, Intrinsic.SQRT, Intrinsic.NUM)) {
            call(builtin, NUMBER);
        }
        for (int flags : List.of(0, Feedback.WIDE, WIDTHS)) {
            call(Intrinsic.BIT_NOT, NUMBER).assuming(flags, WIDTHS);
            for (Intrinsic builtin : List.of(
                    Intrinsic.BIT_AND, Intrinsic.BIT_OR, Intrinsic.BIT_XOR, Intrinsic.BIT_SHL, Intrinsic.BIT_SHR)) {
                call(builtin, NUMBER, NUMBER).assuming(flags, WIDTHS);
            }
        }
        for (Intrinsic builtin : List.of(Intrinsic.MIN, Intrinsic.MAX)) {
            call(builtin, NUMBER, NUMBER);
            call(builtin, NUMBER, NUMBER, NUMBER);
        }
    }

    private void otherIntrinsics() {
        for (int types : List.of(LIST, STRING, DICT, BUFFER, LIST | STRING | DICT | BUFFER)) {
            call(Intrinsic.LEN, types);
        }
        for (Intrinsic builtin : List.of(Intrinsic.TYPE, Intrinsic.STR, Intrinsic.NUM)) {
            call(builtin, ANY);
        }
        call(Intrinsic.BUF_LEN, BUFFER);
        call(Intrinsic.SIGN_EXTEND, NUMBER, NUMBER);
        call(Intrinsic.ORD, STRING);
        call(Intrinsic.CHR, NUMBER);
        call(Intrinsic.ASSERT, NUMERIC);
        call(Intrinsic.ASSERT, NUMERIC, ANY);
        call(Intrinsic.APPEND, LIST, ANY);
        call(Intrinsic.CHAR_AT, STRING, NUMBER);
        call(Intrinsic.BUF_GET, BUFFER, NUMBER);
        call(Intrinsic.HAS_KEY, DICT, STRING);
        for (int kind : KINDS) {
            call(Intrinsic.GET_AT, LIST, NUMBER).giving(kind);
        }
        for (Intrinsic builtin : List.of(
                Intrinsic.STARTS_WITH,
                Intrinsic.INDEX_OF,
                Intrinsic.CONTAINS,
                Intrinsic.LIST_TRUNCATE,
                Intrinsic.LIST_REMOVE_AT,
                Intrinsic.TEXT_BUILDER_APPEND)) {
            call(builtin, ANY, ANY);
        }
        call(Intrinsic.SUBSTR, STRING, NUMBER, NUMBER);
        call(Intrinsic.BUF_SET, BUFFER, NUMBER, NUMBER);
        // Java notes nothing of what a builtin overwrites.
        call(Intrinsic.DICT_SET, DICT, STRING, ANY).assuming(Feedback.REPLACED_OBJECT, 0);
        call(Intrinsic.SET_AT, LIST, NUMBER, ANY).assuming(Feedback.REPLACED_OBJECT, 0);
    }
}
