/** Raw memory outside the Java heap, and growable arrays of words. */
@NullMarked
package org.eigenscript.heap.memory;

import org.jspecify.annotations.NullMarked;
