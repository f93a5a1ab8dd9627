/** The passes over the SSA graph: types, representations, redundancy, motion out of loops, and reference counts. */
@NullMarked
package org.eigenscript.jit.opt;

import org.jspecify.annotations.NullMarked;
