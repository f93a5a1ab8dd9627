/** Runs any back end's code on any host, under the Unicorn emulator, against the live heap. */
@NullMarked
package org.eigenscript.jit.emulation;

import org.jspecify.annotations.NullMarked;
