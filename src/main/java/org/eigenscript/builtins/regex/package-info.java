/** POSIX extended regular expressions on bytes: one parser, RE2/J for most patterns, and backtracking for the rest. */
@NullMarked
package org.eigenscript.builtins.regex;

import org.jspecify.annotations.NullMarked;
