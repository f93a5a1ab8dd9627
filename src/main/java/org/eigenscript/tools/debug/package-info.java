/** What the debugger's front ends ask of a program, and what its live and its recorded kind share. */
@NullMarked
package org.eigenscript.tools.debug;

import org.jspecify.annotations.NullMarked;
