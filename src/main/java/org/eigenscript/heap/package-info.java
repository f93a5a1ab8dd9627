/** A thread's heap, the layout of each kind of object, the edge table, and sharing between threads. */
@NullMarked
package org.eigenscript.heap;

import org.jspecify.annotations.NullMarked;
