package org.eigenscript.tape;

import org.jspecify.annotations.Nullable;

/**
 * A record of how a builtin's call ended.
 *
 * @param kind {@link Format#RESULT}, {@link Format#EXTRA_RESULT} or {@link Format#ERROR}
 * @param value its well-formed text, or null if the recorder cut it short
 */
record Input(char kind, String builtin, @Nullable String value) {}
