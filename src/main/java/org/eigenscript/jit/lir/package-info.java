/** Low-level operations, close to machine instructions but the same for every target. */
@NullMarked
package org.eigenscript.jit.lir;

import org.jspecify.annotations.NullMarked;
