package org.eigenscript.vm.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What one parameter of a {@link Builtin} accepts. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.PARAMETER)
public @interface Param {
    /** The types that a {@code long} accepts; none means all. */
    Type[] value() default {};

    /** Whether it may be left out. A {@code long} is then {@code Value.UNBOUND} and a {@code String} is empty. */
    boolean optional() default false;

    /** The value of a {@code double} that is left out. NaN is allowed, and no script can pass it. */
    double fallback() default 0;

    /** The whole message for a wrong type, in which <code>{type}</code> stands for the type that arrived. */
    String error() default "";

    /** The types of script values. */
    enum Type {
        NUMBER,
        STRING,
        LIST,
        DICT,
        BUFFER,
        TEXT_BUILDER,
        /** A script function or a builtin. */
        CALLABLE,
        /** A script function. */
        FUNCTION,
        NULL
    }
}
