/** Pages, size classes and free lists, and the state of a thread that machine code allocates from. */
@NullMarked
package org.eigenscript.heap.alloc;

import org.jspecify.annotations.NullMarked;
