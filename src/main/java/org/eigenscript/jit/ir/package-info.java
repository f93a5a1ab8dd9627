/** The SSA form of hot code, and its construction from bytecode and type feedback. */
@NullMarked
package org.eigenscript.jit.ir;

import org.jspecify.annotations.NullMarked;
