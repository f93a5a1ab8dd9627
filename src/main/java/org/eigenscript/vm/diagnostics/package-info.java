/** Explains an uncaught error, and what holds the heap, in a script's own terms. */
@NullMarked
package org.eigenscript.vm.diagnostics;

import org.jspecify.annotations.NullMarked;
