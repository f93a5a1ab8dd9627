/** The x86-64 back end, for the System V calling convention. It needs SSE4.1. */
@NullMarked
package org.eigenscript.jit.backend.x64;

import org.jspecify.annotations.NullMarked;
