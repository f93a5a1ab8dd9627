/** The native tier: when to compile, the life of compiled code, running it, and leaving it. */
@NullMarked
package org.eigenscript.jit;

import org.jspecify.annotations.NullMarked;
