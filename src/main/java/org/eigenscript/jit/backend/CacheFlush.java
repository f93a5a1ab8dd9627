package org.eigenscript.jit.backend;

import org.jspecify.annotations.Nullable;

/**
 * The C function that makes new code visible to every core's instruction fetch. It gets the code's address, then its
 * length or its end, then zero.
 *
 * @param library where the function is, or null for the C library
 */
public record CacheFlush(@Nullable String library, String function, boolean takesLength) {}
