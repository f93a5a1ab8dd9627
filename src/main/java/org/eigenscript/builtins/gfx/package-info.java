/** The builtins that open a window and draw in it. */
@NullMarked
package org.eigenscript.builtins.gfx;

import org.jspecify.annotations.NullMarked;
