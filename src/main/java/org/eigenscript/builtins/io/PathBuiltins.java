package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Param;

/** These work on the text of a path and never look at the file system. */
final class PathBuiltins {
    private PathBuiltins() {}

    @Builtin(
            name = "path_join",
            doc = "`a`, a slash and `b`. A slash that either already has there serves.",
            effect = READS,
            pure = true,
            usage = "path_join: expected [a, b]")
    static String join(
            @Param(error = "path_join: expected two strings") String a,
            @Param(error = "path_join: expected two strings") String b) {
        return (a.endsWith("/") ? a : a + "/") + (b.startsWith("/") ? b.substring(1) : b);
    }

    @Builtin(
            name = "path_dir",
            doc = "What comes before the last slash; \".\" when there is none.",
            effect = READS,
            pure = true,
            usage = "path_dir: expected a string")
    static String directory(String path) {
        int slash = path.lastIndexOf('/');
        return slash < 0 ? "." : path.substring(0, Math.max(slash, 1));
    }

    @Builtin(
            name = "path_base",
            doc = "What comes after the last slash.",
            effect = READS,
            pure = true,
            usage = "path_base: expected a string")
    static String base(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    @Builtin(
            name = "path_ext",
            doc = "The base name from its last dot on; \"\" when it has none.",
            effect = READS,
            pure = true,
            usage = "path_ext: expected a string")
    static String extension(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(dot) : "";
    }
}
