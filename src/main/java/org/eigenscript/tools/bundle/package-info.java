/** Makes one executable file of a program. */
@NullMarked
package org.eigenscript.tools.bundle;

import org.jspecify.annotations.NullMarked;
