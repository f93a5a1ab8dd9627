/** The generated table of all builtins. Each is declared in one of the packages below. */
@NullMarked
package org.eigenscript.builtins;

import org.jspecify.annotations.NullMarked;
