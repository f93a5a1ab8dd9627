/** The register bytecode: the opcode table, chunks, type feedback, liveness and the disassembler. */
@NullMarked
package org.eigenscript.bytecode;

import org.jspecify.annotations.NullMarked;
