package org.eigenscript.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.OutputStream;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.eigenscript.api.EigenScriptException.Kind;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.function.Executable;

/** What the tests of the API share. Their VMs compile eagerly and check the heap, so closing one fails on a leak. */
final class Vms {
    private Vms() {}

    static EigenScript.Builder checked() {
        return EigenScript.builder().environment(Scripts.COMPILED).errorOutput(OutputStream.nullOutputStream());
    }

    static EigenScriptException assertFails(Kind kind, Executable code) {
        EigenScriptException error = assertThrows(EigenScriptException.class, code);
        assertEquals(kind, error.kind(), error::toString);
        return error;
    }

    /** Runs Java's collector until something has come true. The test's timeout ends a wait that never does. */
    static void collectUntil(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            System.gc();
            Thread.sleep(Duration.ofMillis(20));
        }
    }
}
