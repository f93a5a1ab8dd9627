package org.eigenscript.jit.ir;

/** What a {@link Node} does. Those that may fail carry a {@link Snapshot} and leave through it. */
public enum NodeKind {
    /** The bits in {@code immediate}. */
    CONSTANT(Trait.PURE),
    /** The borrowed value at frame offset {@code immediate}: a parameter or the function. In a handler, see {@link HandlerShape}. */
    PARAMETER(Trait.PINNED),
    /** The owned value at frame offset {@code immediate}, when a running frame is taken over at a loop. */
    INCOMING(Trait.EFFECT),
    PHI(Trait.PINNED),

    /** Its input, which must be a number; within the graph's magnitude too. */
    CHECK_NUMBER(Trait.PURE),
    /** Its input, which must be a bool. A node whose type is bool holds it as the integer 1 or 0, where it can. */
    CHECK_BOOL(Trait.PURE),
    /** The number that its input, a bool held as an integer, stands for. */
    BOOL_NUMBER(Trait.PURE),
    /** The number that its input stands for, which must be a bool or pass {@link #CHECK_NUMBER}. */
    AS_NUMBER(Trait.PURE),
    /** The address in its input, which must be of the {@link Kind} whose code is {@code immediate}. */
    UNTAG(Trait.PURE),
    /** Its input, a number, which must be an integer: of 32 bits, or if {@code immediate} is 1, an exact one. */
    TO_INT(Trait.PURE),
    /** Its input, a number, as the bit operators see it. */
    TRUNCATE(Trait.PURE),
    TO_DOUBLE(Trait.PURE),
    BOX(Trait.PURE),

    // Arithmetic on numbers. The immediate holds the instruction's Feedback flags.
    ADD(Trait.PURE),
    SUBTRACT(Trait.PURE),
    MULTIPLY(Trait.PURE),
    DIVIDE(Trait.PURE),
    MODULO(Trait.PURE),
    NEGATE(Trait.PURE),
    ABS(Trait.PURE),
    SQRT(Trait.PURE),
    FLOOR(Trait.PURE),
    CEIL(Trait.PURE),
    /** One more than its first input, which is known to be less than its second. */
    STEP(Trait.PURE),
    BIT_AND(Trait.PURE),
    BIT_OR(Trait.PURE),
    BIT_XOR(Trait.PURE),
    SHIFT_LEFT(Trait.PURE),
    SHIFT_RIGHT(Trait.PURE),

    /** The tag of a value, as a raw word. */
    TAG(Trait.PURE),
    /** The bool that says whether {@code condition} holds between two inputs. */
    COMPARE(Trait.PURE),
    /** Fails unless {@code condition} holds between two inputs. */
    GUARD(Trait.PURE),
    /** 1 if a value is a string with the same bytes as a second, which is one; otherwise 0. */
    STRING_EQUAL(Trait.PURE),
    /** The position of a string in the dict at an address, or -1. A constant's hash is the immediate. */
    FIND_KEY(Trait.PURE),
    /** See {@link StringPrefixes}. */
    SIGNATURE(Trait.PURE),
    /** What orders the string at an address against those of one byte: twice its first byte, plus 1 if more follow; or -1. */
    RANK(Trait.PURE),
    /** The place of a value's type among the VM's short strings. */
    TYPE_INDEX(Trait.PURE),

    /** Reads from a base address, plus a scaled index, plus {@code immediate}. A third input is a guard that it needs. */
    LOAD(Trait.PURE),
    /** Writes a third input where LOAD would read. The slot takes over a reference, and held none. */
    STORE(Trait.EFFECT),
    /** The same, and releases what the slot held. */
    REPLACE(Trait.EFFECT),
    /** Writes a number, the third input, if the slot still holds the fourth: for objects that other threads can write. */
    SWAP_NUMBER(Trait.EFFECT),
    /** The write barrier, for an object's address and a value about to be stored in it. */
    BARRIER(Trait.EFFECT),
    /** A new object whose fields are the inputs, as its {@link Template} lays them out. */
    ALLOCATE(Trait.PINNED),
    /** Makes room for one more item in a list, given as its address and as a value. */
    RESERVE(Trait.EFFECT),
    /** Adds {@code immediate} to the depth of {@code unobserved} blocks. */
    UNOBSERVE(Trait.EFFECT),
    /** Records the write of its second input to the cell at an address, if that is easy; {@code immediate} is the recording. */
    RECORD(Trait.EFFECT),

    /** Fails unless the thread's history is off. */
    HISTORY_OFF(Trait.EFFECT),

    /** The instruction of that name; {@code immediate} is what it leaves as the last observed. */
    FORGET_LAST(Trait.EFFECT),

    /** Calls a script function: the inputs are its chunk's address, the function and exactly its arguments. */
    CALL(Trait.EFFECT),
    /** Has Java run the snapshot's instruction on the inputs, unless its {@link Shortcut} can; the immediate is that one's parameter. */
    RUNTIME(Trait.EFFECT),
    /** Has Java join two strings, and hands it the reference to the first. */
    APPEND(Trait.EFFECT),
    /** Stops for a safepoint if one is wanted. */
    POLL(Trait.EFFECT),
    /** Keeps its input alive up to here. */
    KEEP(Trait.EFFECT),
    RETAIN(Trait.EFFECT),
    RELEASE(Trait.EFFECT),

    GOTO(Trait.EFFECT),
    /** Goes to the first successor if {@code condition} holds between two inputs, else to the second. */
    BRANCH(Trait.EFFECT),
    /** Goes to the successor whose constant, among the later inputs, equals the first input; or else to the last. They ascend. */
    SWITCH(Trait.EFFECT),
    RETURN(Trait.EFFECT),
    /** Ends a handler: stores its result and its counter, if they are inputs, and goes on, or jumps if {@code immediate} is 1. */
    DISPATCH(Trait.EFFECT),
    /** Goes back to the interpreter, for code that has never run. */
    EXIT(Trait.EFFECT);

    private enum Trait {
        /** Equal ones can be shared, and it can move wherever its inputs and the memory that it reads allow. */
        PURE,
        /** Stays where it is, but can go if it is unused. */
        PINNED,
        EFFECT
    }

    private final Trait trait;

    NodeKind(Trait trait) {
        this.trait = trait;
    }

    public boolean isPure() {
        return trait == Trait.PURE;
    }

    public boolean hasEffect() {
        return trait == Trait.EFFECT;
    }

    public boolean isArithmetic() {
        return compareTo(ADD) >= 0 && compareTo(SHIFT_RIGHT) <= 0;
    }

    public boolean isBitwise() {
        return compareTo(BIT_AND) >= 0 && compareTo(SHIFT_RIGHT) <= 0;
    }

    /** Whether it gives an integer for integers, and so can be done on either representation. */
    public boolean isFlexible() {
        return switch (this) {
            case ADD, SUBTRACT, MULTIPLY, NEGATE, STEP -> true;
            default -> false;
        };
    }
}
