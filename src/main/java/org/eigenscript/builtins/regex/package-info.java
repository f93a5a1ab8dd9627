/** The builtins on regular expressions, and their two engines. */
@NullMarked
package org.eigenscript.builtins.regex;

import org.jspecify.annotations.NullMarked;
