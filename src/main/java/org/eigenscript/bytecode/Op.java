package org.eigenscript.bytecode;

import org.eigenscript.syntax.tree.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The opcode table. An instruction is an int for the opcode and one for each operand. Lengths, liveness, the
 * disassembler and both tiers' way into the slow paths are derived from the operand letters:
 *
 * <ul>
 *   <li>{@code D} the register that receives the result; always first
 *   <li>{@code V} a value: a register or a constant, see {@link Operand}
 *   <li>{@code U} a register that is read and then updated
 *   <li>{@code I} an integer
 *   <li>{@code S} the number of a feedback site
 *   <li>{@code J} a jump target
 *   <li>{@code *} a count and then that many values; always last
 * </ul>
 *
 * <p>An opcode that names a {@link BinaryOperator} performs it, and has the operands {@code DVV}.
 * An opcode whose result always has one type names it. The native tier relies on that without a check.
 */
public enum Op {
    /** D = V. */
    MOVE("DV", Effect.NONE),
    ADD(BinaryOperator.ADD, Types.ANY),
    SUBTRACT(BinaryOperator.SUBTRACT, Types.NUMBER),
    MULTIPLY(BinaryOperator.MULTIPLY, Types.ANY),
    DIVIDE(BinaryOperator.DIVIDE, Types.NUMBER),
    FLOOR_DIVIDE(BinaryOperator.FLOOR_DIVIDE, Types.NUMBER),
    MODULO(BinaryOperator.MODULO, Types.NUMBER),
    POWER(BinaryOperator.POWER, Types.NUMBER),
    BIT_AND(BinaryOperator.BIT_AND, Types.NUMBER),
    BIT_OR(BinaryOperator.BIT_OR, Types.NUMBER),
    BIT_XOR(BinaryOperator.BIT_XOR, Types.NUMBER),
    SHIFT_LEFT(BinaryOperator.SHIFT_LEFT, Types.NUMBER),
    SHIFT_RIGHT(BinaryOperator.SHIFT_RIGHT, Types.NUMBER),
    EQUAL(BinaryOperator.EQUAL, Types.BOOL),
    NOT_EQUAL(BinaryOperator.NOT_EQUAL, Types.BOOL),
    LESS(BinaryOperator.LESS, Types.BOOL),
    LESS_EQUAL(BinaryOperator.LESS_EQUAL, Types.BOOL),
    GREATER(BinaryOperator.GREATER, Types.BOOL),
    GREATER_EQUAL(BinaryOperator.GREATER_EQUAL, Types.BOOL),
    /** D = whether the second V is in the first. */
    CONTAINS(BinaryOperator.IN, Types.BOOL),
    NEGATE("DV", Effect.NONE, Types.NUMBER),
    NOT("DV", Effect.NONE, Types.BOOL),
    COMPLEMENT("DV", Effect.NONE, Types.NUMBER),
    /** D = whether adding the second V to the first could be done in place, once the variable that holds it lets go. */
    HAS_ROOM("DVV", Effect.NONE, Types.BOOL),

    JUMP("J", Effect.NONE),
    JUMP_IF("VJ", Effect.NONE),
    JUMP_UNLESS("VJ", Effect.NONE),
    /** Jumps if two values are the very same bits. */
    JUMP_IF_SAME("VVJ", Effect.NONE),
    JUMP_UNLESS_SAME("VVJ", Effect.NONE),
    /** The head of a loop whose code ends at I. Every backward jump lands on one. */
    LOOP("I", Effect.NONE),
    /**
     * D = what a {@code for} over V walks: a list of a dict's keys or of a string's characters, or else V, which may be a string of
     * ASCII. I is 1 for a loop over pairs, which takes only a list or a dict.
     */
    LOOP_ITEMS("DVI", Effect.NONE),
    /** D = the length of V, which must be a list or a buffer or, if I is 1, a string. */
    LOOP_LENGTH("DVI", Effect.NONE, Types.NUMBER),
    /** D = the start (I = 0), end (1) or step (2) of {@code range of [*]}. */
    RANGE("DI*", Effect.NONE, Types.NUMBER),
    /** D = the item of the first V at U, then advances U; jumps at the second V. A numeric first V is a range's step. */
    NEXT("DVUVJ", Effect.NONE),

    /** D = V of [*]. The callee borrows the function and the arguments until it returns. */
    CALL("DVS*", Effect.ANY),
    RETURN("V", Effect.NONE),
    /** D = the result of a frame that the VM itself pushed above this one. */
    AWAIT("D", Effect.ANY),
    /** D = the first V called with the items of the second. */
    APPLY("DVV", Effect.ANY),
    /** Ends the running task with V: its result or, if I is 1, its error. */
    END_TASK("VI", Effect.ANY),
    /** Ends a run of the interpreter with V. */
    HALT("V", Effect.NONE),
    /** D = the function that {@code dispatch} picks from a table by a key, or null. */
    DISPATCH_TARGET("DVV", Effect.NONE),
    /** D = whether V is a script function that cannot take this many arguments. */
    REFUSES_ARGUMENTS("DVI", Effect.NONE),
    /** D = the first V, unless that is {@code eval}: then the second V compiled for an innermost and a home namespace. */
    RESOLVE_EVAL("DVVVV", Effect.ANY),
    /** D = the module named V. */
    IMPORT("DV", Effect.ANY),
    /** D = the dict in which this file keeps the modules that it has imported from the folder named V. */
    MODULE_FOLDER("DV", Effect.ANY),

    /** D = what lookup finds from cell V. */
    GET_CELL("DV", Effect.NONE),
    /** D = whether lookup from cell V finds anything. */
    IS_BOUND("DV", Effect.NONE, Types.BOOL),
    /** Binds a cell to a value. */
    SET_CELL("VV", Effect.ANY),
    /** Writes the third V where lookup from the first cell leads, or else to the second cell. */
    ASSIGN_CELL("VVV", Effect.ANY),
    /** D = the cell of a namespace for a name. */
    FIND_CELL("DVV", Effect.NONE),
    NEW_NAMESPACE("DV", Effect.NONE),
    /** The same for a block, which holds its own variables and takes no new names. */
    NEW_BLOCK_NAMESPACE("DV", Effect.NONE),
    /** The same, after folding into one the namespaces from I parents above the first V to just inside the second. */
    NEW_NAMESPACE_FOLDING("DVVI", Effect.ANY),
    /** D = a scope with parent V and I unbound slots. */
    NEW_SCOPE("DVI", Effect.NONE),
    /** D = the scope that the running function was made in. */
    ENCLOSING("D", Effect.NONE),
    /** D = the scope I parents above V. */
    ANCESTOR("DVI", Effect.NONE),
    GET_SLOT("DVI", Effect.NONE),
    SET_SLOT("VVI", Effect.ANY),
    /** D = a function of a chunk and a scope. */
    CLOSURE("DVV", Effect.NONE),

    LIST("D*", Effect.NONE, Types.LIST),
    /** Appends to the list that a comprehension is building. */
    PUSH("VV", Effect.ANY),
    /** Appends to the first V, if that is a list. */
    PUSH_IF_LIST("VV", Effect.ANY),
    /** D = the next item of V, an iterator that is a list, or "unbound". */
    ADVANCE("DV", Effect.ANY),
    /** D = a dict of shape V with these values. */
    RECORD("DV*", Effect.NONE, Types.DICT),
    /** Adds a key and a value to the dict that a literal or a comprehension is building. */
    PUT("VVV", Effect.ANY),
    /** D = the texts of the values, joined. */
    FORMAT("D*", Effect.NONE, Types.STRING),
    /** D = V or, if a later part of an f-string could change that, its text. */
    FREEZE("DV", Effect.NONE),
    /** D = the text of the first V, laid out by the second, a format spec. The third is that as a {@link SimpleSpec}. */
    FORMAT_VALUE("DVVV", Effect.NONE, Types.STRING),
    GET_INDEX("DVV", Effect.NONE),
    SET_INDEX("VVV", Effect.ANY),
    /** D = V.key, for a constant key; I is 1 where the source says {@code V["key"]}. */
    GET_FIELD("DVVSI", Effect.NONE),
    /** Target, constant key, value; the rest as {@link #GET_FIELD}. */
    SET_FIELD("VVVSI", Effect.ANY),
    SLICE("DVVV", Effect.NONE),
    /** Raises unless V is a list of I items. */
    CHECK_UNPACK("VI", Effect.NONE),

    /** D = a trajectory, or a new one, after it records a value; I is the event. */
    OBSERVE("DVVI", Effect.OBSERVER),
    /** The same once late code can read any variable, and until then {@link #FORGET_LAST}; I is a {@link Recording}. */
    OBSERVE_LATER("DVVI", Effect.OBSERVER),

    /** Records the value of the variable that lookup finds from a cell; I is a {@link Recording}. */
    OBSERVE_CELL("VI", Effect.OBSERVER),
    /** Empties the last observed binding, if assigning V would have been observed. */
    FORGET_LAST("V", Effect.OBSERVER),
    /** D = the trajectory of the variable that lookup finds from a cell. */
    CELL_TRAJECTORY("DV", Effect.NONE),
    /** Adds a name, value and trajectory to the history; I is 1 for a private slot or a parameter. */
    REMEMBER("VVVI", Effect.OBSERVER),
    /** Tells the VM's tracer of event I, a {@link TraceEvent}. */
    TRACE("VVI", Effect.OBSERVER),
    /** A statement starts, and the VM's debugger may stop here. */
    STATEMENT("", Effect.ANY),
    /** Adds I to the number of enclosing {@code unobserved} blocks. */
    UNOBSERVE("I", Effect.OBSERVER),
    /** D = predicate I of a trajectory and its value. */
    PREDICATE("DVVI", Effect.NONE, Types.BOOL),
    BARE_PREDICATE("DI", Effect.NONE, Types.BOOL),
    /** D = predicate I of a trajectory and its value, to a tolerance. */
    PREDICATE_WITHIN("DVVVI", Effect.NONE, Types.BOOL),
    /** D = whether the last observed binding stood still. */
    IS_QUIET("D", Effect.NONE, Types.BOOL),
    /** D = reading I, a {@code Reading}, of a trajectory and its value. */
    READ("DVVI", Effect.NONE),
    /** D = the answer to question I about a name, its trajectory and its value. */
    ASK("DVVVI", Effect.NONE),
    ASK_VALUE("DVI", Effect.NONE),
    /** D = the value that a name had before its last assignment. */
    PREVIOUS("DV", Effect.NONE),
    /** D = the answer to question I about a name at a line. */
    ASK_AT("DVVI", Effect.NONE),
    /** D = the answer to question I about a name at its nth assignment. */
    ASK_WHEN("DVVI", Effect.NONE),
    /** Raises an error of kind I with the text V. */
    RAISE("VI", Effect.NONE),
    /**
     * Raises again an error that a {@code finally} has parked: the first V if that ends the task or the program, and otherwise the second.
     * It does nothing if that is null.
     */
    RETHROW("VV", Effect.NONE),
    /** Raises, because the budget in cell V, one of the {@link Meters}, is used up. */
    OVERDRAWN("V", Effect.NONE),
    /** D = the loop total that a {@code dispatch} left for its callee; leaves V in its place. */
    SWAP_LOOP_TOTAL("DV", Effect.OBSERVER);

    /** What an instruction may change, beyond its result. */
    public enum Effect {
        NONE,
        /** Only the observer's own state. */
        OBSERVER,
        ANY
    }

    private static final Op[] ALL = values();

    private final String operands;
    private final Effect effect;
    private final int resultTypes;
    private final @Nullable BinaryOperator operator;
    private final boolean variadic;
    private final boolean result;
    private final int immediate;

    /** Bit n is set if operand n is a value; the top bit speaks for all later ones. */
    private final int values;

    Op(String operands, Effect effect) {
        this(operands, effect, Types.ANY);
    }

    Op(String operands, Effect effect, int resultTypes) {
        this(operands, effect, resultTypes, null);
    }

    Op(BinaryOperator operator, int resultTypes) {
        this("DVV", Effect.NONE, resultTypes, operator);
    }

    Op(String operands, Effect effect, int resultTypes, @Nullable BinaryOperator operator) {
        this.operands = operands;
        this.effect = effect;
        this.resultTypes = resultTypes;
        this.operator = operator;
        variadic = operands.endsWith("*");
        result = operands.startsWith("D");
        immediate = operands.indexOf('I') + 1;
        int mask = -1 << (operands.length() + 1);
        for (int i = 0; i < operands.length(); i++) {
            mask |= operands.charAt(i) == 'V' ? 2 << i : 0;
        }
        values = mask;
    }

    public static Op at(int[] code, int pc) {
        return ALL[code[pc]];
    }

    public static Op performing(BinaryOperator operator) {
        for (Op op : ALL) {
            if (op.operator == operator) {
                return op;
            }
        }
        throw new IllegalArgumentException("no opcode performs " + operator);
    }

    /** The operator that it performs, if it is a binary one. */
    public @Nullable BinaryOperator operator() {
        return operator;
    }

    @SuppressWarnings("EnumOrdinal")
    public int code() {
        return ordinal();
    }

    public Effect effect() {
        return effect;
    }

    public boolean hasResult() {
        return result;
    }

    /** The {@link Types} that its result may have. */
    public int resultTypes() {
        return resultTypes;
    }

    /** Whether what it does with numbers depends on how wide they are. */
    public boolean isArithmetic() {
        return (operator != null && this != CONTAINS) || this == NEGATE || this == COMPLEMENT || this == RANGE;
    }

    public boolean isVariadic() {
        return variadic;
    }

    /** The number of ints in the instruction at a pc, the opcode included. */
    public int length(int[] code, int pc) {
        return lengthWith(variadic ? variadicCount(code, pc) : 0);
    }

    /** The same, for an instruction with so many variadic values. */
    public int lengthWith(int count) {
        return 1 + operands.length() + count;
    }

    public int variadicCount(int[] code, int pc) {
        return code[pc + operands.length()];
    }

    /** The {@code I} operand, counted from 1, or 0. */
    public int immediateOperand() {
        return immediate;
    }

    /** Whether an operand, counted from 1, is a {@code V} or one of the variadic values. */
    public boolean isValue(int operand) {
        return (values >> Math.min(operand, Integer.SIZE - 1) & 1) != 0;
    }

    /** The letter of an operand, counted from 1. A variadic count reads as {@code I}. */
    public char letter(int operand) {
        if (operand > operands.length()) {
            return 'V';
        }
        char letter = operands.charAt(operand - 1);
        return letter == '*' ? 'I' : letter;
    }

    /** The first operand with a letter, counted from 1, or 0. */
    public int find(char letter) {
        return operands.indexOf(letter) + 1;
    }

    /** Whether the next instruction can run after this one. */
    public boolean fallsThrough() {
        return this != JUMP && this != RETURN && this != HALT && this != END_TASK;
    }
}
