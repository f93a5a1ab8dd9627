/** The builtins behind the plot module: they turn script values into charts. */
@NullMarked
package org.eigenscript.builtins.plot;

import org.jspecify.annotations.NullMarked;
