package org.eigenscript.heap.values;

import org.eigenscript.platform.NumberText;

/**
 * The encoding of a script value in one {@code long}.
 *
 * <p>Most values in a running program are numbers, so a number costs nothing: it is a double, stored as it is. No script
 * number is a NaN or an infinity, because arithmetic saturates. That leaves free every pattern whose top twelve bits are all
 * set, and those carry everything else. The next four bits are a {@link Kind}, and the low 48 are an address.
 *
 * <pre>
 *  63      52 51  48 47                                     0
 * +----------+------+----------------------------------------+
 * |     any other pattern: a finite double                   |  a number
 * +----------+------+----------------------------------------+
 * |   0xFFF  |  0   |  2, 3, 4, 5, or 2^32 + id              |  false, true, null, "unbound", a builtin
 * +----------+------+----------------------------------------+
 * |   0xFFF  | kind |  address of the object's header        |  a heap object
 * +----------+------+----------------------------------------+
 * </pre>
 *
 * <p>The kind is in the value and not only in the object, so a type test reads no memory. Taken without sign, the three
 * rows are in ascending order, and so are the kinds: one comparison tells whether a value is a number, whether it must be
 * counted, or whether it can lie on a cycle. A value that is no double reads as a NaN, so a failed floating-point comparison
 * is a type test too.
 *
 * <p>A bool stands for 1 or 0 wherever a number is needed. The two come right after the doubles, so {@link #isNumber} takes
 * them in at no cost, and {@link #number} converts them. Only code that shows or keeps a value's type tells them apart.
 */
public final class Value {
    public static final int TAG_SHIFT = 48;
    public static final int FIRST_TAG = 0xFFF0;
    public static final long ADDRESS_MASK = (1L << TAG_SHIFT) - 1;

    /** The largest magnitude of a number. */
    public static final double CEILING = 1e308;

    private static final long IMMEDIATE = (long) FIRST_TAG << TAG_SHIFT;
    private static final long BUILTIN = IMMEDIATE | 1L << Integer.SIZE;

    /** The lowest bit of a bool is the number that it stands for. */
    public static final long FALSE = IMMEDIATE | 2;

    public static final long TRUE = FALSE | 1;
    public static final long NULL = IMMEDIATE | 4;

    /** A variable that has no value yet, or an argument that was not passed. Scripts never see it. */
    public static final long UNBOUND = IMMEDIATE | 5;

    /** Without sign, every value that points into the heap is at least this, and no other is. */
    public static final long FIRST_HEAP = IMMEDIATE + (1L << TAG_SHIFT);

    public static final long ZERO = 0;
    public static final long ONE = 0x3FF0_0000_0000_0000L;

    public static final int STRING_TAG = tagOf(Kind.STRING);
    public static final int LIST_TAG = tagOf(Kind.LIST);
    public static final int DICT_TAG = tagOf(Kind.DICT);
    public static final int BUFFER_TAG = tagOf(Kind.BUFFER);
    private static final int FUNCTION_TAG = tagOf(Kind.FUNCTION);
    private static final int FIRST_CYCLIC_TAG = tagOf(Kind.FIRST_CYCLIC);

    private Value() {}

    public static int tagOf(Kind kind) {
        return FIRST_TAG + kind.code();
    }

    public static int tag(long value) {
        return (int) (value >>> TAG_SHIFT);
    }

    /** The number must be finite, and no larger in magnitude than {@link #CEILING}. */
    public static long of(double number) {
        return Double.doubleToRawLongBits(number);
    }

    public static long of(boolean truth) {
        return truth ? TRUE : FALSE;
    }

    /** The number that a value stands for, or a NaN if it is neither a number nor a bool. */
    public static double number(long value) {
        return isBool(value) ? value & 1 : Double.longBitsToDouble(value);
    }

    public static long pointer(Kind kind, long address) {
        return (long) tagOf(kind) << TAG_SHIFT | address;
    }

    public static long address(long value) {
        return value & ADDRESS_MASK;
    }

    /**
     * The address in a value that has been tested for its kind. Another thread may have replaced it since, if it was read
     * twice from a shared container; that must be an error and not a wild access.
     */
    public static long addressOf(long value, int tag) {
        if (tag(value) != tag) {
            throw changedMeanwhile();
        }
        return address(value);
    }

    public static ScriptError changedMeanwhile() {
        return ScriptError.value("a value changed while it was being read; another thread is writing it");
    }

    public static long builtin(int id) {
        return BUILTIN | id;
    }

    public static int builtinId(long value) {
        return (int) value;
    }

    /** Whether a value stands for a number, as a bool does too. */
    public static boolean isNumber(long value) {
        return value + Long.MIN_VALUE <= (TRUE ^ Long.MIN_VALUE);
    }

    /** Whether a value is a number itself, so that its bits are those of a double. */
    public static boolean isDouble(long value) {
        return value >>> TAG_SHIFT < FIRST_TAG;
    }

    public static boolean isBool(long value) {
        return (value | 1) == TRUE;
    }

    public static boolean isHeap(long value) {
        return value >>> TAG_SHIFT > FIRST_TAG;
    }

    public static boolean canCycle(long value) {
        return tag(value) >= FIRST_CYCLIC_TAG;
    }

    public static boolean isString(long value) {
        return tag(value) == STRING_TAG;
    }

    public static boolean isList(long value) {
        return tag(value) == LIST_TAG;
    }

    public static boolean isDict(long value) {
        return tag(value) == DICT_TAG;
    }

    public static boolean isBuffer(long value) {
        return tag(value) == BUFFER_TAG;
    }

    public static boolean isFunction(long value) {
        return tag(value) == FUNCTION_TAG;
    }

    public static boolean isBuiltin(long value) {
        return value >> Integer.SIZE == BUILTIN >> Integer.SIZE;
    }

    public static boolean isCallable(long value) {
        return isFunction(value) || isBuiltin(value);
    }

    public static boolean is(long value, Kind kind) {
        return tag(value) == tagOf(kind);
    }

    /** The kind of a heap value. */
    public static Kind kind(long value) {
        return Kind.ofCode(tag(value) - FIRST_TAG);
    }

    /** The text of a number or a bool. */
    public static String text(long value) {
        return isBool(value) ? String.valueOf(value == TRUE) : NumberText.of(number(value));
    }

    /** The type as most error messages name it. */
    public static String typeName(long value) {
        if (isNumber(value)) {
            return isBool(value) ? "bool" : "num";
        }
        if (isHeap(value)) {
            return kind(value).label();
        }
        return isBuiltin(value) ? "builtin" : "null";
    }

    /** The type as {@code type of} names it. */
    public static String typeLabel(long value) {
        return value == NULL ? "none" : typeName(value);
    }
}
