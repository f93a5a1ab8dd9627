/** The encoding of a value, an object's header and kind, and the errors that a script can catch. */
@NullMarked
package org.eigenscript.heap.values;

import org.jspecify.annotations.NullMarked;
