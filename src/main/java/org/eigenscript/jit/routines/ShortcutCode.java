package org.eigenscript.jit.routines;

import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Stub;

/**
 * The steps that every {@link Shortcut} is written in. A shortcut stands where a call does, so it may use every register. It
 * returns an owned value, or "unbound" to leave the work to Java.
 */
final class ShortcutCode {
    /** The most bytes that a string made here can hold. */
    static final int MAX_STRING = SizeClasses.MAX_LINEAR - Strings.DATA;

    final Emitter out;
    final int window;
    final int parameter;

    /** Any step may overwrite these. */
    final int a;

    final int b;
    final int decline;
    private final boolean checksHeap;
    private int nextRegister;
    private int nextFloat;

    private ShortcutCode(Emitter out, boolean checksHeap) {
        this.out = out;
        this.checksHeap = checksHeap;
        window = register();
        parameter = register();
        a = register();
        b = register();
        decline = out.newLabel();
    }

    static void write(Emitter out, boolean checksHeap, Shortcut shortcut) {
        ShortcutCode code = new ShortcutCode(out, checksHeap);
        switch (shortcut) {
            case FORMAT -> new JoinShortcuts(code).format();
            case FORMAT_VALUE -> new SpecShortcut(code).write();
            case CONCAT -> new JoinShortcuts(code).concat(false);
            case APPEND -> new JoinShortcuts(code).concat(true);
            case HAS_ROOM -> new JoinShortcuts(code).hasRoom();
            case ADD_PART -> new JoinShortcuts(code).addPart();
            case SLICE -> new ScanShortcuts(code).slice();
            case SUBSTRING -> new ScanShortcuts(code).substring();
            case ORDER -> new ScanShortcuts(code).compare(false);
            case EQUAL -> new ScanShortcuts(code).compare(true);
            case STARTS_WITH -> new ScanShortcuts(code).startsWith();
            case INDEX_OF -> new ScanShortcuts(code).indexOf();
            case IF_ASCII -> new ScanShortcuts(code).ifAscii();
            case PARSE_NUMBER -> new NumberShortcuts(code).parseNumber();
            case MODULO -> new NumberShortcuts(code).modulo();
            case TRUNCATE_LIST -> new ContainerShortcuts(code).truncate();
            case REMOVE_ITEM -> new ContainerShortcuts(code).removeItem();
            case ADD_KEY -> new ContainerShortcuts(code).addKey();
            case OBSERVE -> new ObserverShortcuts(code).observe(false);
            case OBSERVE_CELL -> new ObserverShortcuts(code).observe(true);
            case YIELD -> TaskShortcuts.yieldTurn(code);
            case IS_QUIET -> new ObserverShortcuts(code).isQuiet();
            case PREDICATE -> new PredicateShortcut(code).write(false);
            case BARE_PREDICATE -> new PredicateShortcut(code).write(true);
        }
        out.label(code.decline);
        code.finishWith(Value.UNBOUND);
    }

    /** One more register. Every target has six beyond the four that are named here. */
    int register() {
        return out.registers.ofHandlers().general().get(nextRegister++);
    }

    int floatRegister() {
        return out.registers.floats().get(nextFloat++);
    }

    int operand(int d, int index) {
        return out.load(d, Emitter.at(window, Operand.register(index)));
    }

    void declineIf(int register, Condition condition, long immediate) {
        out.jumpIfImmediate(register, condition, immediate, decline);
    }

    void jumpUnlessKind(int value, Kind kind, int label) {
        out.jumpIfImmediate(out.tag(a, value), Condition.NOT_EQUAL, Value.tagOf(kind), label);
    }

    /** The address of an operand that must be of a kind. */
    int object(int d, int index, Kind kind) {
        jumpUnlessKind(operand(d, index), kind, decline);
        return out.address(d, d);
    }

    int field(int d, int object, int offset) {
        return out.load(d, Integer.BYTES, Emitter.at(object, offset));
    }

    /** The count of an object that must be neither shared nor freed. */
    int plainCount(int d, int object) {
        declineIf(field(d, object, Header.COUNT), Condition.LESS_EQUAL, 0);
        return d;
    }

    /** Turns a value into the integer of 32 bits that it must be. The bits must survive the round trip, as no other value's do. */
    int integer(int value) {
        int spare = out.registers.floats().getLast();
        out.unary(LowOp.SIGN_EXTEND, a, out.unary(LowOp.FLOAT_TO_INT, a, out.unary(LowOp.MOVE, spare, value)));
        out.unary(LowOp.MOVE, b, out.unary(LowOp.INT_TO_FLOAT, spare, a));
        out.jumpIf(b, Condition.NOT_EQUAL, value, decline);
        return out.unary(LowOp.MOVE, value, a);
    }

    /** An operand that must be an integer of 32 bits, and not negative. */
    int natural(int d, int index) {
        declineIf(integer(operand(d, index)), Condition.LESS, 0);
        return d;
    }

    /** Takes a block of some bytes, at most {@link SizeClasses#MAX_LINEAR}, and writes its header. */
    static void allocate(Emitter out, int d, Kind kind, int bytes, int sizeClass, int temporary, int none) {
        out.immediate(LowOp.ADD, sizeClass, bytes, SizeClasses.GRAIN - 1);
        out.immediate(LowOp.SHIFT_RIGHT, sizeClass, sizeClass, Integer.numberOfTrailingZeros(SizeClasses.GRAIN));
        takeBlock(out, d, kind, sizeClass, temporary, none);
    }

    /** The same for a size class. */
    static void takeBlock(Emitter out, int d, Kind kind, int sizeClass, int temporary, int none) {
        Emitter.Address list = new Emitter.Address(out.registers.context(), sizeClass, Context.FREE_LISTS);
        out.jumpIfImmediate(out.load(d, list), Condition.EQUAL, 0, none);
        out.store(list, out.load(temporary, Emitter.at(d, Header.NEXT_FREE)));
        out.immediate(LowOp.SHIFT_LEFT, temporary, sizeClass, Header.SIZE_CLASS * Byte.SIZE);
        out.store(Emitter.at(d, 0), out.immediate(LowOp.OR, temporary, temporary, Header.word(kind, 0)));
    }

    /** A string of a length, with room for at least as many bytes, which the caller fills in. */
    int allocateString(int d, int length, int room) {
        declineIf(room, Condition.GREATER, MAX_STRING);
        allocate(out, d, Kind.STRING, out.immediate(LowOp.ADD, a, room, Strings.DATA), a, b, decline);
        // This clears the hash too.
        out.store(Emitter.at(d, Strings.LENGTH), length);
        return d;
    }

    /** Copies bytes to an offset from {@code to}, which ends up past them. It uses up the other two registers. */
    void copy(int to, int from, int bytes, int offset) {
        int words = out.newLabel();
        int few = out.newLabel();
        int single = out.newLabel();
        int done = out.newLabel();
        out.jumpIfImmediate(bytes, Condition.LESS, Long.BYTES, few);
        out.label(words);
        move(to, from, bytes, offset, Long.BYTES);
        out.jumpIfImmediate(bytes, Condition.GREATER_EQUAL, Long.BYTES, words);
        // The last word overlaps the one before.
        out.load(a, Emitter.at(out.binary(LowOp.ADD, from, from, bytes), offset - Long.BYTES));
        out.store(Emitter.at(out.binary(LowOp.ADD, to, to, bytes), offset - Long.BYTES), a);
        out.jump(done);
        out.label(single);
        move(to, from, bytes, offset, 1);
        out.label(few);
        out.jumpIfImmediate(bytes, Condition.NOT_EQUAL, 0, single);
        out.label(done);
    }

    private void move(int to, int from, int bytes, int offset, int width) {
        out.store(width, Emitter.at(to, offset), out.load(a, width, Emitter.at(from, offset)));
        out.immediate(LowOp.ADD, from, from, width);
        out.immediate(LowOp.ADD, to, to, width);
        out.immediate(LowOp.SUBTRACT, bytes, bytes, width);
    }

    void retain(int object) {
        out.access(LowOp.INCREMENT, Integer.BYTES, Emitter.at(object, Header.COUNT));
    }

    /** Gives up if a value is an object that only Java can count. */
    void requirePlain(int value) {
        int done = out.newLabel();
        out.jumpIfImmediate(value, Condition.BELOW, Value.FIRST_HEAP, done);
        plainCount(a, out.address(a, value));
        out.label(done);
    }

    void retainValue(int value) {
        int done = out.newLabel();
        out.jumpIfImmediate(value, Condition.BELOW, Value.FIRST_HEAP, done);
        retain(out.address(a, value));
        out.label(done);
    }

    /** Gives up if storing a value in an object is work for the write barrier. */
    void requireNoBarrier(int object, int value) {
        int done = out.newLabel();
        out.jumpIfImmediate(value, Condition.BELOW, Value.pointer(Kind.FIRST_CYCLIC, 0), done);
        declineIf(flag(a, object, Header.CANDIDATE), Condition.EQUAL, 0);
        out.label(done);
    }

    int flag(int d, int object, int flag) {
        return out.immediate(LowOp.AND, d, out.load(d, 1, Emitter.at(object, Header.FLAGS)), flag);
    }

    int pointer(int object, Kind kind) {
        return out.immediate(LowOp.OR, object, object, Value.pointer(kind, 0));
    }

    void finish(int result) {
        out.unary(LowOp.MOVE, out.registers.result(), result);
        out.emit(LowOp.RETURN_FROM_HELPER);
    }

    void finishWith(long result) {
        finish(out.constant(out.registers.result(), result));
    }

    void finishWithInteger(int integer) {
        finish(out.unary(LowOp.INT_TO_FLOAT, out.registers.floats().getLast(), integer));
    }

    /** Ends by releasing a value that is {@linkplain #requirePlain plain}. The destructor keeps the result, and returns for us. */
    void finishReleasing(int result, int dropped) {
        int done = out.newLabel();
        int last = out.newLabel();
        out.unary(LowOp.MOVE, out.registers.result(), result);
        out.jumpIfImmediate(dropped, Condition.BELOW, Value.FIRST_HEAP, done);
        Emitter.Address counter = Emitter.at(out.address(a, dropped), Header.COUNT);
        out.access(LowOp.DECREMENT_JUMP_IF_ZERO, Integer.BYTES, counter).label = last;
        out.label(done);
        out.emit(LowOp.RETURN_FROM_HELPER);
        out.label(last);
        out.store(out.inContext(NativeContext.FIRST_ARGUMENT), dropped);
        out.jumpToStub(checksHeap ? Stub.FREE_TESTED : Stub.FREE);
    }
}
