package org.eigenscript.jit.backend;

import java.util.Map;

/**
 * What Unicorn must be told to call a C function of a target. All numbers are those of its headers.
 *
 * @param link the register for the return address, or {@link #ON_STACK}
 * @param setup the registers that must be written before any code runs, with their values
 */
public record EmulatedCpu(
        int architecture, int mode, int argument, int result, int stackPointer, int link, Map<Integer, Long> setup) {
    public static final int ON_STACK = -1;
}
