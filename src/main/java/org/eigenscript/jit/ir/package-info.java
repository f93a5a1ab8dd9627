/** The graph in SSA form that the native tier works on. */
@NullMarked
package org.eigenscript.jit.ir;

import org.jspecify.annotations.NullMarked;
