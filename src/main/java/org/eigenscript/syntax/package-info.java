/** Turns source text into a syntax tree, or into one diagnostic. */
@NullMarked
package org.eigenscript.syntax;

import org.jspecify.annotations.NullMarked;
