/** The elementary functions, with the results of C's on every host. */
@NullMarked
package org.eigenscript.platform.math;

import org.jspecify.annotations.NullMarked;
