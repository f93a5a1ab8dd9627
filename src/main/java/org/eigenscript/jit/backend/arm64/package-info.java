/** The AArch64 back end, for ARMv8.0 and the calling convention of Linux and macOS. */
@NullMarked
package org.eigenscript.jit.backend.arm64;

import org.jspecify.annotations.NullMarked;
