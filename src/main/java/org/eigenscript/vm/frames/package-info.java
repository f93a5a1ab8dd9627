/** Call frames, and the stacks that hold them. */
@NullMarked
package org.eigenscript.vm.frames;

import org.jspecify.annotations.NullMarked;
