package org.eigenscript.platform;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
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

    void changeDirectory(String path) throws IOException;

    /** A host that differs only in its console and, from now on, its working directory; or this one, if it has no such thing. */
    default Host fork(Console console) {
        return this;
    }

    /** The absolute path that a script's text names. One with a NUL byte leads to nothing that can exist. */
    Path resolve(String scriptPath);

    /** The reverse of {@link #resolve}: a path, absolute or relative, as a script sees it. */
    String scriptText(Path path);

    byte[] readFile(String path) throws IOException;

    /** Creates the file when it is missing. */
    void writeFile(String path, byte[] content, boolean append) throws IOException;

    /**
     * Creates or replaces a regular file in one step, so that a reader or a crash finds the old content or the new. A file that
     * was there keeps its permissions, and a link to it stays a link.
     */
    void replaceFile(String path, byte[] content) throws IOException;

    /** Opens a file to be read piece by piece. */
    InputStream openInput(String path) throws IOException;

    /** Creates or empties a file, to be written piece by piece. The stream has no buffer. */
    OutputStream openOutput(String path) throws IOException;

    /** The bytes that a file claims to have; zero for a pipe, a device or a missing file. */
    long fileSize(String path);

    /** Whether the path leads to a regular file, following links. */
    boolean isFile(String path);

    boolean exists(String path);

    boolean isDirectory(String path);

    /** Whether the path names a symbolic link, wherever that leads. */
    boolean isLink(String path);

    /** Removes a file or an empty directory. */
    void delete(String path) throws IOException;

    /** Renames in one step, replacing a file that has the new name. */
    void rename(String from, String to) throws IOException;

    /** Makes a directory and its missing parents, unless it exists. */
    void makeDirectories(String path) throws IOException;

    /** The names in a directory, in the file system's order. */
    List<String> list(String path) throws IOException;

    /** Makes an empty file that only this user can open, and returns its path. */
    String makeTemporaryFile() throws IOException;

    /** The absolute path without links or dots. For a missing file, links stay unresolved. */
    String realPath(String path);

    /** A monotonic clock with an arbitrary origin. */
    long nanoTime();

    /** The time of day, in seconds since 1970. */
    double unixSeconds();

    /** Blocks the calling thread. Java's interrupt ends that early. */
    void sleepNanos(long nanos);

    /** Differs from run to run. Not fit for cryptography. */
    long randomSeed();

    /** Bytes that are fit for cryptography. */
    byte[] secureRandomBytes(int count);

    /**
     * Starts a program in the working directory, with this host's variables and no shell. Its standard input and output
     * are pipes, and it shares this process's standard error.
     *
     * @throws IOException when the program cannot be run
     */
    Process start(List<String> command) throws IOException;

    /** The absolute path of the program that runs scripts, or "eigenscript" when it is not known. */
    String executablePath();

    /** Makes a terminal on standard input pass each key on at once and without echo, or puts it back as it was. */
    void setRawInput(boolean raw);

    /** The bytes of memory that this process may count on. */
    long physicalMemory();
}
