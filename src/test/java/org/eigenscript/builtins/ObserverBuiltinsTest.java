package org.eigenscript.builtins;

import org.eigenscript.heap.CycleCollector;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.HeapOptions;
import org.eigenscript.heap.Space;
import org.eigenscript.observer.Observer;
import org.eigenscript.observer.Thresholds;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.Caller;
import org.junit.jupiter.api.Test;

/** What the scripts in tests/eigs/observer cannot see. */
class ObserverBuiltinsTest {
    @Test
    void changingTheThresholdsIsAnnouncedOnStderr() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false);
        Host host = mock(Host.class);
        when(host.console()).thenReturn(console);
        try (Space space = new Space(new HeapOptions(1L << 24, true, false), CycleCollector::new)) {
            Heap heap = new Heap(space);
            Observer observer = new Observer(heap, new Thresholds());
            Caller caller = mock(Caller.class);
            when(caller.host()).thenReturn(host);
            when(caller.observer()).thenReturn(observer);
            ObserverBuiltins.setThresholds(caller, 1e-7, 12345.678, 1e20);
        }
        console.flush();
        assertEquals(
                "Warning: observer thresholds changed — dh_zero=0.000000 dh_small=12345.678000"
                        + " h_low=100000000000000000000.000000\n",
                err.toString(StandardCharsets.UTF_8));
    }
}
