package org.eigenscript;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;

/** The build ignores how the start-up cache's training run ends, so one that stopped early would only make programs slower. */
class TrainingRunTest {
    @Test
    void itEndsInTheErrorOfItsLastLine() {
        String errors = Scripts.runFile(Path.of("scripts", "aot_training.eigs"), Scripts.COMPILED)
                .stderr();
        assertTrue(errors.matches("Error line \\d+: undefined variable 'lst'\n(  .*\n)+"), errors);
    }
}
