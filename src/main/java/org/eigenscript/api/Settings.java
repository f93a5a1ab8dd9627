package org.eigenscript.api;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link EigenScript.Builder} has gathered, with the defaults filled in.
 *
 * @param environment in byte strings
 * @param maxHeap in bytes, or 0 to leave it to the environment
 * @param alsoAllowed the builtins that a restricted VM allows beyond the pure ones, or null for an unrestricted VM
 */
record Settings(
        InputStream input,
        OutputStream output,
        OutputStream errorOutput,
        Path workingDirectory,
        List<Path> modulePath,
        Map<String, String> environment,
        long maxHeap,
        long timeLimitNanos,
        long stepLimit,
        @Nullable Set<String> alsoAllowed,
        boolean observesGlobals) {
    Settings withStreams(InputStream in, OutputStream out, OutputStream err) {
        return new Settings(
                in,
                out,
                err,
                workingDirectory,
                modulePath,
                environment,
                maxHeap,
                timeLimitNanos,
                stepLimit,
                alsoAllowed,
                observesGlobals);
    }
}
