/** Sorting. */
@NullMarked
package org.eigenscript.builtins.sort;

import org.jspecify.annotations.NullMarked;
