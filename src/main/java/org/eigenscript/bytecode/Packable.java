package org.eigenscript.bytecode;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the build generate {@code Packed<Name>}, which writes and reads every field of this class, so that saved code can never
 * miss one. A field must be a {@code boolean}, an {@code int} or a set of strings, and not private, unless it is
 * {@code transient}.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface Packable {}
