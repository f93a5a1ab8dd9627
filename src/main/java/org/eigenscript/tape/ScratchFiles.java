package org.eigenscript.tape;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;
import org.eigenscript.store.Store;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Lets a replay run a builtin that changes files, and keeps the user's files from changing. Writes succeed and go nowhere,
 * except those to standard output and standard error. A store is opened as a private copy, which goes when the run ends.
 */
final class ScratchFiles implements AutoCloseable {
    private static final Set<String> STANDARD_STREAMS = Set.of("/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2");

    /** Where each of the user's paths has its copy, which need not exist. */
    private final Map<Path, Path> copies = new HashMap<>();

    private @Nullable Path folder;
    private int names;

    /** The same caller, with a host that changes nothing. */
    Caller confine(Caller caller) {
        Interceptor host = (method, arguments) -> intercept(caller.host(), method, arguments);
        Interceptor confined = (method, arguments) ->
                method.getName().equals("host") ? host.as(Host.class) : Interceptor.forward(caller, method, arguments);
        return confined.as(Caller.class);
    }

    private @Nullable Object intercept(Host real, Method method, Object[] arguments) throws Throwable {
        String path = arguments.length > 0 && arguments[0] instanceof String text ? text : "";
        switch (method.getName()) {
            case "writeFile", "openOutput" -> {
                if (!STANDARD_STREAMS.contains(path)) {
                    return method.getReturnType() == void.class ? null : OutputStream.nullOutputStream();
                }
            }
            case "delete" -> {
                forget(real.resolve(path).normalize());
                return null;
            }
            case "rename" -> {
                move(
                        real.resolve(path).normalize(),
                        real.resolve((String) arguments[1]).normalize());
                return null;
            }
            case "makeDirectories", "replaceFile" -> {
                return null;
            }
            case "changeDirectory" -> {
                // The recorded run may have made the directory.
                if (!real.isDirectory(path)) {
                    return null;
                }
            }
            case "makeTemporaryFile" -> {
                return real.scriptText(freshName());
            }
            case "resolve" -> {
                try {
                    return copy(real.resolve(path).normalize());
                } catch (IOException e) {
                    throw ScriptError.io("cannot copy '" + path + "' for the replay: " + FileErrors.reason(e));
                }
            }
            default -> {}
        }
        return Interceptor.forward(real, method, arguments);
    }

    private synchronized Path copy(Path original) throws IOException {
        Path copy = copies.get(original);
        if (copy == null) {
            copy = freshName();
            if (Files.isRegularFile(original)) {
                Store.copy(original, copy);
            }
            copies.put(original, copy);
        }
        return copy;
    }

    private synchronized void forget(Path original) throws IOException {
        copies.put(original, freshName());
    }

    private synchronized void move(Path from, Path to) throws IOException {
        copies.put(to, copy(from));
        forget(from);
    }

    private synchronized Path freshName() throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory("eigen_replay_");
        }
        return folder.resolve(Integer.toString(++names));
    }

    @Override
    public synchronized void close() throws IOException {
        if (folder != null) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }
}
