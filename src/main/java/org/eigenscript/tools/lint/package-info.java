/** The linter: finds likely mistakes in a program without running it. */
@NullMarked
package org.eigenscript.tools.lint;

import org.jspecify.annotations.NullMarked;
