/**
 * The machine-code interpreter. Its handlers are made when the project is built, by the optimiser's own pipeline, from a list of
 * cases. At run time an instruction gets the handler of the narrowest case that covers its feedback.
 */
@NullMarked
package org.eigenscript.jit.handlers;

import org.jspecify.annotations.NullMarked;
