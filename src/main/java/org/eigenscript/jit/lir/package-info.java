/** The low-level IR that every target shares: lowering, frames, helpers, register allocation, and the back ends' interface. */
@NullMarked
package org.eigenscript.jit.lir;

import org.jspecify.annotations.NullMarked;
