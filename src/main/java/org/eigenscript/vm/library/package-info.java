/** How a builtin is declared, and all that it may ask of the thread that calls it. */
@NullMarked
package org.eigenscript.vm.library;

import org.jspecify.annotations.NullMarked;
