package org.eigenscript.vm.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a builtin. The registry, the argument checks and docs/reference/builtins.md are generated from the declarations.
 *
 * {@snippet :
 * @Builtin(name = "char_at", doc = "The byte of text at index, as a string.", effect = READS, pure = true)
 * static long charAt(Heap heap, @Param(STRING) long text, double index) { ... }
 * }
 *
 * <p>The method is static and not private, in a class named {@code <Topic>Builtins}. The name of the class gives the
 * heading in the docs, and the first sentence of its Javadoc the line below that. The class may lie in any package under
 * {@code org.eigenscript.builtins} and need not be public. Builtins are ordered by heading, and then as in the source.
 *
 * <p>Code elsewhere never spells a builtin's name. What it must know is declared here, as {@link #special},
 * {@link #intrinsic} or {@link #tape}, and reaches it through a generated class.
 *
 * <h2>Parameters</h2>
 *
 * <ul>
 *   <li>A {@link Caller} or a {@code Heap} is supplied. The script passes the others.
 *   <li>A {@code long} is a borrowed value, of any type unless {@link Param} names some.
 *   <li>A {@code double} is a number, and a {@code String} is the text of a string, one char per byte.
 *   <li>{@code @Window long arguments, int count} is the call's arguments as they lie, unchecked and unspread.
 * </ul>
 *
 * <p>A builtin receives one value. With one parameter, no arguments or several arrive packed into a list. With several
 * parameters, a lone list is spread over them, and surplus arguments are refused. Take one {@code long} to tell the
 * shapes of that value apart yourself.
 *
 * <h2>Results</h2>
 *
 * <p>A {@code long} is an owned value. A {@code double} is clamped to a script number, an {@code int} becomes a
 * number, a {@code boolean} a bool, a {@code String} becomes a string, and {@code void} gives null. Pass every
 * temporary to {@link Caller#hold}, so that a throw leaks nothing.
 *
 * <h2>Bad arguments</h2>
 *
 * <p>The number of arguments is checked first, then each type from left to right. A failed check raises
 * {@code type_mismatch}, with the parameter's {@link Param#error}, else {@link #mismatch}, else {@link #usage}, else a message
 * derived from the declaration, which says what was needed and what arrived. A builtin with a {@link Window} calls
 * {@link Arguments#requireAtMost} itself.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.METHOD)
public @interface Builtin {
    String name();

    /** A sentence or two of Markdown. */
    String doc();

    Effect effect() default Effect.CHANGES;

    /** Whether a sandbox may call it: it reaches nothing but its arguments. */
    boolean pure() default false;

    /** What the compiler must know of it. */
    Special special() default Special.NONE;

    /** The code that the JIT may put in place of a call. */
    Intrinsic intrinsic() default Intrinsic.NONE;

    /** What a tape does about it. A new one that reads the outside world is {@code EXTRA}; one that changes it, {@code EFFECT}. */
    TapeRole tape() default TapeRole.LIVE;

    /** The whole message for missing arguments, and for a wrong type that has no other. */
    String usage() default "";

    /** The whole message for a wrong type where the parameter has none of its own. */
    String mismatch() default "";

    /** What a call may do to the script's values. Output, files and clocks do not count. */
    enum Effect {
        READS,
        CHANGES,
        CALLS_BACK
    }

    /**
     * The jobs that the compiler recognises by name in a program's text. One builtin has each. Its name becomes a constant
     * of the generated {@code BuiltinNames}, which costs nothing at start-up, and whose users fail to compile without it.
     */
    enum Special {
        NONE,
        /** Runs a text, which sees the caller's variables. */
        EVAL,
        /** Runs a file, which is scanned beforehand if its path is a literal. */
        LOAD_FILE,
        /** Runs code that no scan can see. */
        RUN_BYTECODE,
        /** Calls a table's entry, which compiles to an ordinary call. */
        DISPATCH,
        /** Lists numbers, which a loop counts through without the list. */
        RANGE,
        /** Raises its argument, which the native tier does with no Java exception. */
        THROW,

        /** Starts a task, whose calls stay under way while anything else runs. */
        SPAWN_TASK,
        /** Can tell that a product underflowed. */
        READ_MATH_FLAGS,
        /** Starts the history of every name. */
        START_HISTORY,
        /** Reads the history of every name, as it was at a line. */
        READ_HISTORY
    }

    /** The operations that the JIT can build into a graph. It finds a builtin's in the generated {@code BuiltinFacts}. */
    enum Intrinsic {
        NONE,
        ABS,
        APPEND,
        ASSERT,
        BIT_AND,
        BIT_NOT,
        BIT_OR,
        BIT_SHL,
        BIT_SHR,
        BIT_XOR,
        BUF_GET,
        BUF_LEN,
        BUF_SET,
        CEIL,
        CHAR_AT,
        CHR,
        CONTAINS,
        DICT_SET,
        FLOOR,
        GET_AT,
        HAS_KEY,
        INDEX_OF,
        LEN,
        LIST_REMOVE_AT,
        LIST_TRUNCATE,
        MAX,
        MIN,
        NUM,
        ORD,
        POW,
        ROUND,
        SET_AT,
        SIGN_EXTEND,
        SQRT,
        STARTS_WITH,
        STR,
        SUBSTR,
        TEXT_BUILDER_APPEND,
        THROW,
        TYPE,
        YIELD
    }

    /**
     * What a tape does about a builtin; it finds that in the generated {@code BuiltinFacts}. The roles are part of the
     * format: an old tape falls out of step if a builtin that it knows changes its role.
     *
     * <p>A builtin that is recorded checks its arguments before it asks its caller for the host, for state or to wait. A
     * tape runs it up to that point, so that bad arguments raise in a replay too, and have no record.
     */
    enum TapeRole {
        LIVE,
        RECORDED,
        /** The same. Even format 2 has no record of a call with bad arguments. */
        RECORDED_IF_VALID,
        /** As the one before. In format 2, the record of a file over the cap of its {@code ReadRequest} is its size. */
        RECORDED_BUFFER,
        /** It gives a file's bytes as a string. Format 2 has them as a list, in a record of {@code read_bytes}. */
        RECORDED_TEXT,
        /** Recorded here, and not by the C implementation. */
        EXTRA,
        /** The same, for an event that may resize the window, as a replay does through {@code ReplayedEvents}. */
        EXTRA_EVENT,
        /** It changes files or plays sound, or depends on that. Recorded since format 3. */
        EFFECT,
        /** An effect that may show on standard output, on standard error or on the display, as it does in a replay too. */
        WRITE,
        /** An effect that gives one of its arguments a key, as a replay does through {@code RecordKeys}. */
        KEYED_EFFECT,
        /** An effect that sets the rate of later sounds, as a replay does through {@code MixerFormat}. */
        MIXER_EFFECT,
        /** It deals with another process or thread, which a replay cannot stand in for. */
        REFUSED
    }
}
