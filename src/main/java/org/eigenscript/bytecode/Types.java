package org.eigenscript.bytecode;

import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/** Sets of value types as bit masks, for type feedback and for what the native tier can prove. */
public final class Types {
    public static final int NUMBER = 1;
    public static final int NULL = 2;
    public static final int UNBOUND = 4;
    public static final int BUILTIN = 8;
    public static final int BOOL = 16;

    /** Whatever stands for a number. */
    public static final int NUMERIC = NUMBER | BOOL;

    public static final int STRING = of(Kind.STRING);
    public static final int BUFFER = of(Kind.BUFFER);
    public static final int LIST = of(Kind.LIST);
    public static final int DICT = of(Kind.DICT);
    public static final int FUNCTION = of(Kind.FUNCTION);
    public static final int ANY = (8 << Kind.values().length) - 1;
    public static final int HEAP = ANY & -STRING;
    public static final int CYCLIC = ANY & -of(Kind.FIRST_CYCLIC);

    /** Whatever reads the same for ever, and comes before the first kind that does not. */
    public static final int IMMUTABLE = BUFFER - 1;

    /** Whatever a script can hold. */
    public static final int BOUND = ANY & ~UNBOUND;

    private Types() {}

    public static int of(Kind kind) {
        return 8 << kind.code();
    }

    public static int of(long value) {
        if (Value.isNumber(value)) {
            return Value.isBool(value) ? BOOL : NUMBER;
        }
        if (Value.isHeap(value)) {
            return 8 << (Value.tag(value) - Value.FIRST_TAG);
        }
        if (value == Value.NULL) {
            return NULL;
        }
        return value == Value.UNBOUND ? UNBOUND : BUILTIN;
    }

    /** The one heap kind in a set, or null if it holds anything else. */
    public static @Nullable Kind soleKind(int types) {
        boolean sole = Integer.bitCount(types) == 1 && (types & HEAP) != 0;
        return sole ? Kind.ofCode(Integer.numberOfTrailingZeros(types) - 3) : null;
    }

    /** Whether a set holds something, and only what stands for a number. */
    public static boolean areNumeric(int types) {
        return types != 0 && within(types, NUMERIC);
    }

    public static boolean within(int types, int allowed) {
        return (types & ~allowed) == 0;
    }
}
