package org.eigenscript.platform;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Everything a script can see of the world outside its VM: the seam for replay and for tests.
 *
 * <p>Every string here is a byte string (see {@link Bytes}). A relative path starts from {@link #workingDirectory}.
 */
public interface Host {
    /** The value of an environment variable, or null when it is not set. */
    @Nullable
    String env(String name);

    /** The standard streams. */
    Console console();

    /** An absolute path. It belongs to this host, so VMs in one process do not move each other. */
    String workingDirectory();

    /** Returns false, and stays, when the path is not a directory. */
    boolean changeDirectory(String path);

    /** The absolute path that a script's text names. As in C, a NUL byte ends the name. */
    Path resolve(String scriptPath);

    /** The reverse of {@link #resolve}: a path, absolute or relative, as a script sees it. */
    String scriptText(Path path);

    byte[] readFile(String path) throws IOException;

    /** Creates the file when it is missing. */
    void writeFile(String path, byte[] content, boolean append) throws IOException;

    /** Whether the path leads to a regular file, following links. */
    boolean isFile(String path);

    boolean exists(String path);

    boolean isDirectory(String path);

    /** Removes a file or an empty directory, and tells whether it did. */
    boolean delete(String path);

    /** The absolute path without links or dots. For a missing file, links stay unresolved. */
    String realPath(String path);

    /** A monotonic clock with an arbitrary origin. */
    long nanoTime();

    /** The time of day, in seconds since 1970. */
    double unixSeconds();

    /** Flushes the console, so that progress shows, then blocks the calling thread. */
    void sleepNanos(long nanos);

    /** Differs from run to run. Not fit for cryptography. */
    long randomSeed();

    /** The bytes of memory that this process may count on. */
    long physicalMemory();
}
