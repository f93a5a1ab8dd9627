/** Debugging a run from its tape, forwards and backwards. */
@NullMarked
package org.eigenscript.tools.debug.recorded;

import org.jspecify.annotations.NullMarked;
