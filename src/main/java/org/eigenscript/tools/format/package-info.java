/** The formatter: rewrites the white space of a program and nothing else. */
@NullMarked
package org.eigenscript.tools.format;

import org.jspecify.annotations.NullMarked;
