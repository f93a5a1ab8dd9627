/** The range of an axis, and its ticks. */
@NullMarked
package org.eigenscript.plot.axis;

import org.jspecify.annotations.NullMarked;
