/** Windows, and the pictures that scripts draw in them. It touches no script value, and its strings are byte strings. */
@NullMarked
package org.eigenscript.gfx;

import org.jspecify.annotations.NullMarked;
