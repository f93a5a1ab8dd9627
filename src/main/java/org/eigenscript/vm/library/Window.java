package org.eigenscript.vm.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the address of a {@link Builtin}'s arguments. The {@code int} parameter after it is their number. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.PARAMETER)
public @interface Window {
    /** The arguments as the docs show them, such as {@code [n1, n2, ...]}. */
    String value();
}
