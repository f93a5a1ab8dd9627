/** The lexer, the parser and their diagnostics. */
@NullMarked
package org.eigenscript.syntax;

import org.jspecify.annotations.NullMarked;
