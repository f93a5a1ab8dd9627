/** The package manager, and the start of a new project. */
@NullMarked
package org.eigenscript.tools.packages;

import org.jspecify.annotations.NullMarked;
