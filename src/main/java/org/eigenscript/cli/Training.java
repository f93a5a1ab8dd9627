package org.eigenscript.cli;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.SystemHost;

/**
 * The run that the start-up cache is built from: a script, once as a program runs for the first time, and once as it runs
 * again, with its code saved. {@code XDG_CACHE_HOME} must name an empty folder. Only the second run has the
 * caller's other switches.
 */
final class Training {
    private Training() {}

    static void main(String[] arguments) {
        Map<String, String> first =
                Map.of("XDG_CACHE_HOME", Bytes.fromPlatform(Objects.requireNonNull(System.getenv("XDG_CACHE_HOME"))));
        Main.run(
                new SystemHost(first, Path.of(""), InputStream.nullInputStream(), System.out, System.err),
                SystemHost.arguments(arguments));
        Main.main(arguments);
    }
}
