/** Turns a graph into low-level operations, allocates registers and lays out the code. */
@NullMarked
package org.eigenscript.jit.lower;

import org.jspecify.annotations.NullMarked;
