/** The machine code that all compiled functions share: stubs, the destructor and shortcuts. */
@NullMarked
package org.eigenscript.jit.routines;

import org.jspecify.annotations.NullMarked;
