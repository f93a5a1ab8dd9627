/** Debugging a program while it runs. */
@NullMarked
package org.eigenscript.tools.debug.live;

import org.jspecify.annotations.NullMarked;
