/** From syntax trees to bytecode: name resolution, the analysis of what is observed, and emission. */
@NullMarked
package org.eigenscript.compiler;

import org.jspecify.annotations.NullMarked;
