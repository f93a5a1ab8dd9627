/** The command line. */
@NullMarked
package org.eigenscript.cli;

import org.jspecify.annotations.NullMarked;
