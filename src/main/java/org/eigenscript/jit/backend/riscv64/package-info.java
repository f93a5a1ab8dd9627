/** The RISC-V back end, for RV64GC and the LP64D calling convention. */
@NullMarked
package org.eigenscript.jit.backend.riscv64;

import org.jspecify.annotations.NullMarked;
