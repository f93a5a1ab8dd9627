/** Builds a graph from bytecode and its feedback. */
@NullMarked
package org.eigenscript.jit.translate;

import org.jspecify.annotations.NullMarked;
