/** The builtins on numbers, random numbers and tensors. */
@NullMarked
package org.eigenscript.builtins.math;

import org.jspecify.annotations.NullMarked;
