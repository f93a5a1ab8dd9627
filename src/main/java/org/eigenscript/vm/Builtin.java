package org.eigenscript.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a builtin. The registry, the argument checks and docs/reference/builtins.md are generated from the declarations.
 *
 * {@snippet :
 * @Builtin(name = "char_at", doc = "The byte of text at index, as a string.", effect = READS, pure = true,
 *         soft = EMPTY_STRING, usage = "char_at: expected [string, index]")
 * static long charAt(Heap heap, @Param(STRING) long text, double index) { ... }
 * }
 *
 * <p>The method is static and not private, in a class named {@code <Topic>Builtins}. The name of the class gives the
 * heading in the docs, and the first sentence of its Javadoc the line below that.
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
 * parameters, a lone list is spread over them, and surplus arguments are ignored. Take one {@code long} to tell the
 * shapes of that value apart yourself.
 *
 * <h2>Results</h2>
 *
 * <p>A {@code long} is an owned value. A {@code double} is clamped to a script number, an {@code int} or a
 * {@code boolean} becomes a number, a {@code String} becomes a string, and {@code void} gives null. Pass every
 * temporary to {@link Caller#hold}, so that a throw leaks nothing.
 *
 * <h2>Bad arguments</h2>
 *
 * <p>The number of arguments is checked first, then each type from left to right. A failed check has a message (the
 * parameter's {@link Param#error}, else {@link #mismatch}, else {@link #usage}) and a result (the parameter's {@link Param#soft}, else
 * {@link #soft}).
 *
 * <ul>
 *   <li>No soft result: it raises {@code type_mismatch}, with a derived message if none is given.
 *   <li>A soft result and a message: it returns the result, and raises under {@code EIGS_STRICT=1}.
 *   <li>A soft result alone: it always returns the result.
 * </ul>
 *
 * <p>{@link Arguments} has the same steps for checks that a declaration cannot express.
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

    /** The result of a call with bad arguments. */
    Soft soft() default Soft.UNSET;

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

    /** What a failed check returns. */
    enum Soft {
        /** On a builtin, the same as {@link #RAISE}; on a parameter, whatever the builtin says. */
        UNSET,
        RAISE,
        NULL,
        ZERO,
        MINUS_ONE,
        EMPTY_STRING,
        EMPTY_LIST
    }
}
