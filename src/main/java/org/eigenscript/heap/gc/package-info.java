/** The cycle collector, and the passes that count and trace what is live. */
@NullMarked
package org.eigenscript.heap.gc;

import org.jspecify.annotations.NullMarked;
