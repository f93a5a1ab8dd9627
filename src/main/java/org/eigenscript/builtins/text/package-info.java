/** The builtins on strings, text builders and source text. */
@NullMarked
package org.eigenscript.builtins.text;

import org.jspecify.annotations.NullMarked;
