package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;

/** A successful run, with the counters of {@code EIGS_STATS}. */
record Measured(String stdout, String statistics) {
    static Measured run(String source, Map<String, String> mode) {
        Map<String, String> env = new HashMap<>(mode);
        env.put("EIGS_STATS", "1");
        Result result = Scripts.run(source, env);
        assertEquals(0, result.exitCode(), result.stderr());
        return new Measured(result.stdout(), result.stderr());
    }

    /** Compiles eagerly, so that the counters do not depend on timing, and requires the output of Java alone. */
    static Measured compiled(String source) {
        Measured compiled = run(source, Scripts.COMPILED);
        assertEquals(run(source, Scripts.PORTABLE).stdout, compiled.stdout);
        return compiled;
    }

    long counter(String name) {
        Matcher field = Pattern.compile('"' + name + "\": (\\d+)").matcher(statistics);
        assertTrue(field.find(), statistics);
        return Long.parseLong(field.group(1));
    }

    void assertBelow(String name, long bound) {
        assertTrue(counter(name) < bound, name + " is not below " + bound + ": " + statistics);
    }
}
