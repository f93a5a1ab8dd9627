package org.eigenscript.sandbox;

import org.jspecify.annotations.Nullable;

/**
 * The opcodes of stack bytecode, ABI 1, in the order of their numbers. Each has its operands as letters, how many
 * values it takes from the stack and how many it leaves. An operand is two bytes, low first:
 *
 * <ul>
 *   <li>{@code K} a constant, and {@code N} one that is a string: a name
 *   <li>{@code F} a nested function
 *   <li>{@code L} a slot of the call
 *   <li>{@code I} an integer, and {@code W} one of four bytes
 *   <li>{@code J} a distance forward from the end of the instruction, and {@code B} one backward
 * </ul>
 */
enum StackOp {
    CONST("K", 0, 1),
    NULL("", 0, 1),
    NUM_ZERO("", 0, 1),
    NUM_ONE("", 0, 1),
    ADD("", 2, 1),
    SUB("", 2, 1),
    MUL("", 2, 1),
    DIV("", 2, 1),
    MOD("", 2, 1),
    BAND("", 2, 1),
    BOR("", 2, 1),
    BXOR("", 2, 1),
    SHL("", 2, 1),
    SHR("", 2, 1),
    NEG("", 1, 1),
    NOT("", 1, 1),
    BNOT("", 1, 1),
    EQ("", 2, 1),
    NE("", 2, 1),
    LT("", 2, 1),
    GT("", 2, 1),
    LE("", 2, 1),
    GE("", 2, 1),
    GET_LOCAL("L", 0, 1),
    SET_LOCAL("L", 1, 1),
    GET_NAME("N", 0, 1),
    SET_NAME("N", 1, 1),
    SET_NAME_LOCAL("N", 1, 1),
    SET_FN_NAME_LOCAL("N", 1, 1),
    JUMP("J", 0, 0),
    JUMP_BACK("B", 0, 0),
    JUMP_IF_FALSE("J", 1, 0),
    JUMP_IF_TRUE("J", 1, 0),
    JUMP_IF_FALSE_PEEK("J", 1, 1),
    JUMP_IF_TRUE_PEEK("J", 1, 1),
    POP("", 1, 0),
    DUP("", 1, 2),
    DUP2("", 2, 4),
    CLOSURE("F", 0, 1),
    CALL("I", 1, 1),
    RETURN("", 0, 0),
    RETURN_NULL("", 0, 0),
    LIST("I", 0, 1),
    DICT("I", 0, 1),
    INDEX_GET("", 2, 1),
    INDEX_SET("", 3, 1),
    DOT_GET("N", 1, 1),
    DOT_SET("N", 2, 1),
    ITER_SETUP("", 1, 1),
    ITER_NEXT("J", 1, 2),
    LOOP_ENV_FRESH("", 0, 0),
    LOOP_ENV_END("", 0, 0),
    BREAK("", 0, 0),
    CONTINUE("", 0, 0),
    TRY_BEGIN("J", 0, 0),
    TRY_END("", 0, 0),
    OBSERVE_ASSIGN("I", 1, 1),
    OBSERVE_ASSIGN_LOCAL("L", 1, 1),
    INTERROGATE("I", 1, 1),
    PREDICATE("I", 0, 1),
    UNOBSERVED_BEGIN("", 0, 0),
    UNOBSERVED_END("", 0, 0),
    LOOP_STALL_CHECK("J", 0, 0),
    LOOP_CAP_CHECK("J", 0, 0),
    IMPORT("N", 0, 1),
    MATCH("I", 0, 1),
    LISTCOMP_BEGIN("", 0, 1),
    LISTCOMP_APPEND("", 2, 1),
    LINE("W", 0, 0),
    WIDE("", 0, 0),
    DISPATCH("", 3, 1),
    LOCAL_DOT_GET("LN", 0, 1),
    LOCAL_DOT_SET("LN", 1, 1),
    LOCAL_IDX_GET("LI", 0, 1),
    LOCAL_IDX_DOT_GET("LIN", 0, 1),
    LOCAL_IDX_DOT_SET("LIN", 1, 1),
    INTERROGATE_NAMED("IN", 1, 1),
    INTERROGATE_NAMED_AT("IN", 1, 1),
    DEFAULT_PARAM("IJ", 0, 0),
    DESTRUCTURE_UNPACK("I", 1, 0),
    SLICE_GET("", 3, 1),
    REPORT_SLOT("L", 0, 1),
    OBSERVE_NAME_POST("N", 1, 1),
    REPORT_NAME("N", 0, 1),
    OBSERVE_VALUE_SLOT("L", 0, 1),
    OBSERVE_VALUE_NAME("N", 0, 1),
    LOOP_ENV_CLEAR("", 0, 0),
    PREDICATE_SLOT("IL", 0, 1),
    PREDICATE_NAME("IN", 0, 1),
    REPORT_VALUE_SLOT("L", 0, 1),
    REPORT_VALUE_NAME("N", 0, 1),
    TRAJECTORY_SLOT("L", 0, 1),
    TRAJECTORY_NAME("N", 0, 1),
    INTERROGATE_NAMED_WHEN("IN", 1, 1);

    private static final StackOp[] ALL = values();

    final String operands;
    private final int takes;
    private final int leaves;

    StackOp(String operands, int takes, int leaves) {
        this.operands = operands;
        this.takes = takes;
        this.leaves = leaves;
    }

    static @Nullable StackOp of(int code) {
        return code < ALL.length ? ALL[code] : null;
    }

    static int width(char letter) {
        return letter == 'W' ? Integer.BYTES : Short.BYTES;
    }

    boolean has(char letter) {
        return operands.indexOf(letter) >= 0;
    }

    /** The count is the {@code I} operand. */
    int takes(int count) {
        return switch (this) {
            case CALL, LIST -> takes + count;
            case DICT -> 2 * count;
            default -> takes;
        };
    }

    /** What it leaves for the next instruction. */
    int leaves(int count) {
        return this == DESTRUCTURE_UNPACK ? count : leaves;
    }

    /** What it leaves where it jumps: a handler gets the error, and the end of a loop no item. */
    int leavesAtTarget() {
        return this == TRY_BEGIN || this == ITER_NEXT ? 1 : leaves;
    }

    boolean jumps() {
        return has('J') || has('B');
    }

    boolean fallsThrough() {
        return this != JUMP && this != JUMP_BACK && this != RETURN && this != RETURN_NULL;
    }

    /** Whether its {@code N} operand is a variable, and not a field or a module. */
    boolean namesVariable() {
        return switch (this) {
            case DOT_GET, DOT_SET, LOCAL_DOT_GET, LOCAL_DOT_SET, LOCAL_IDX_DOT_GET, LOCAL_IDX_DOT_SET, IMPORT -> false;
            default -> has('N');
        };
    }

    boolean readsObserver() {
        return switch (this) {
            case PREDICATE,
                    PREDICATE_SLOT,
                    PREDICATE_NAME,
                    LOOP_STALL_CHECK,
                    INTERROGATE_NAMED,
                    INTERROGATE_NAMED_AT,
                    INTERROGATE_NAMED_WHEN,
                    REPORT_SLOT,
                    REPORT_NAME,
                    REPORT_VALUE_SLOT,
                    REPORT_VALUE_NAME,
                    OBSERVE_VALUE_SLOT,
                    OBSERVE_VALUE_NAME,
                    TRAJECTORY_SLOT,
                    TRAJECTORY_NAME -> true;
            default -> false;
        };
    }
}
