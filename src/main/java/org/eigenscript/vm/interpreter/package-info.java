/** The bytecode interpreter, and the slow paths that machine code shares with it. */
@NullMarked
package org.eigenscript.vm.interpreter;

import org.jspecify.annotations.NullMarked;
