/** The debugger's commands: the prompt at a terminal, and the adapter for editors. */
@NullMarked
package org.eigenscript.tools.debug.front;

import org.jspecify.annotations.NullMarked;
