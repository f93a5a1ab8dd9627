/** The builtins on files, the terminal, other programs and the system. */
@NullMarked
package org.eigenscript.builtins.io;

import org.jspecify.annotations.NullMarked;
