/** The interactive prompt: its line editor, its commands, and its plain mode for pipes. */
@NullMarked
package org.eigenscript.repl;

import org.jspecify.annotations.NullMarked;
