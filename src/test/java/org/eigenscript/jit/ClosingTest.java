package org.eigenscript.jit;

import org.eigenscript.heap.CycleCollector;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.eigenscript.heap.HeapOptions;
import org.eigenscript.heap.Space;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.jit.lir.Backend;
import org.junit.jupiter.api.Test;

/** A compilation can outlive its VM, and must then write to none of the VM's memory. */
class ClosingTest {
    @Test
    void aClosedLinkageMakesNoMoreShortcuts() {
        Backend host = Targets.find(null);
        assumeTrue(host != null, "no back end for this machine");
        try (Space space = new Space(new HeapOptions(1 << 24, false, false), CycleCollector::new)) {
            Linkage linkage = new Linkage(host, new HostProcessor(host), space);
            linkage.close();
            for (Shortcut shortcut : Shortcut.values()) {
                assertThrows(Linkage.Refused.class, () -> linkage.shortcuts.cellOf(shortcut));
            }
        }
    }
}
