package org.eigenscript.platform;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The host with the real file system and the real clock. */
public final class SystemHost implements Host {
    private final Map<String, String> environment;
    private final Console console;
    private final boolean ownsTerminal;
    private volatile Path directory;
    private @Nullable RawTerminal terminal;

    /** A host with its own variables (byte strings), working directory and standard streams. */
    public SystemHost(
            Map<String, String> environment, Path directory, InputStream in, OutputStream out, OutputStream err) {
        this(new HashMap<>(environment), directory, new Console(in, out, err, false), false);
    }

    public SystemHost(Map<String, String> environment, Path directory, Console console) {
        this(new HashMap<>(environment), directory, console, false);
    }

    private SystemHost(Map<String, String> environment, Path directory, Console console, boolean ownsTerminal) {
        this.environment = environment;
        this.directory = directory.toAbsolutePath();
        this.console = console;
        this.ownsTerminal = ownsTerminal;
    }

    /** The host of this process. Call it once: it owns the standard streams, and flushes them on a fatal signal. */
    public static SystemHost ofProcess() {
        Console console = new Console(
                new StoppableInput(
                        new FileInputStream(FileDescriptor.in),
                        ProcessFacts.outputIsTerminal() ? new TerminalInput() : null),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                ProcessFacts.outputIsTerminal());
        Runtime.getRuntime().addShutdownHook(new LastFlush(console));
        return new SystemHost(ProcessFacts.environment(), ProcessFacts.workingDirectory(), console, true);
    }

    /** The arguments of this process's {@code main}, as byte strings, exact under any locale. */
    public static List<String> arguments(String[] mainArguments) {
        return ProcessFacts.arguments(mainArguments);
    }

    public Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    @Override
    public @Nullable String env(String name) {
        return environment.get(name);
    }

    @Override
    public Console console() {
        return console;
    }

    @Override
    public String workingDirectory() {
        return scriptText(directory);
    }

    @Override
    public void changeDirectory(String path) throws IOException {
        directory = existingDirectory(path).toRealPath();
    }

    @Override
    public Host fork(Console other) {
        return new SystemHost(environment, directory, other, false);
    }

    @Override
    public Path resolve(String scriptPath) {
        return FileNames.resolve(directory, scriptPath);
    }

    @Override
    public String scriptText(Path path) {
        return FileNames.text(path);
    }

    @Override
    public byte[] readFile(String path) throws IOException {
        try {
            return Files.readAllBytes(named(path));
        } catch (OutOfMemoryError tooLarge) {
            throw new IOException("file too large", tooLarge);
        }
    }

    @Override
    public void writeFile(String path, byte[] content, boolean append) throws IOException {
        Files.write(
                named(path),
                content,
                StandardOpenOption.CREATE,
                append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
    }

    @Override
    public void replaceFile(String path, byte[] content) throws IOException {
        AtomicFiles.replace(named(path), content);
    }

    @Override
    public boolean isLink(String path) {
        return canName(path) && Files.isSymbolicLink(resolve(path));
    }

    @Override
    public InputStream openInput(String path) throws IOException {
        return Files.newInputStream(named(path));
    }

    @Override
    public OutputStream openOutput(String path) throws IOException {
        return Files.newOutputStream(named(path));
    }

    @Override
    public long fileSize(String path) {
        try {
            return isFile(path) ? Files.size(resolve(path)) : 0;
        } catch (IOException gone) {
            return 0;
        }
    }

    @Override
    public boolean isFile(String path) {
        return canName(path) && Files.isRegularFile(resolve(path));
    }

    @Override
    public boolean exists(String path) {
        return canName(path) && Files.exists(resolve(path));
    }

    @Override
    public boolean isDirectory(String path) {
        return canName(path) && Files.isDirectory(resolve(path));
    }

    @Override
    public void delete(String path) throws IOException {
        Files.delete(named(path));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(named(from), isDirectory(from) ? spelled(to) : named(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void makeDirectories(String path) throws IOException {
        Files.createDirectories(spelled(path));
    }

    @Override
    public List<String> list(String path) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(existingDirectory(path))) {
            for (Path entry : entries) {
                String text = scriptText(entry);
                names.add(text.substring(text.lastIndexOf('/') + 1));
            }
        } catch (DirectoryIteratorException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
        return names;
    }

    @Override
    public String makeTemporaryFile() throws IOException {
        return scriptText(Files.createTempFile("eigen_", ""));
    }

    @Override
    public String realPath(String path) {
        Path resolved = resolve(path);
        try {
            return scriptText(resolved.toRealPath());
        } catch (IOException missing) {
            return scriptText(resolved.normalize());
        }
    }

    /** Java reads "" as the directory and "file/" as the file; the operating system refuses both. */
    private boolean canName(String path) {
        if (path.isEmpty() || path.indexOf('\0') >= 0) {
            return false;
        }
        return !path.endsWith("/") || Files.isDirectory(resolve(path));
    }

    /** A path that may end in a slash though it is no directory yet. */
    private Path spelled(String path) throws IOException {
        if (path.isEmpty()) {
            throw new NoSuchFileException(path);
        }
        if (path.indexOf('\0') >= 0) {
            throw new IOException("the path has a zero byte");
        }
        return resolve(path);
    }

    private Path named(String path) throws IOException {
        return path.endsWith("/") ? existingDirectory(path) : spelled(path);
    }

    /** Java would open the file to find out what it is, and opening a FIFO waits. */
    private Path existingDirectory(String path) throws IOException {
        Path found = spelled(path);
        if (!Files.readAttributes(found, BasicFileAttributes.class).isDirectory()) {
            throw new NotDirectoryException(Bytes.toPlatform(path));
        }
        return found;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public double unixSeconds() {
        Instant now = Instant.now();
        return now.getEpochSecond() + now.getNano() / 1e9;
    }

    @Override
    public void sleepNanos(long nanos) {
        try {
            Thread.sleep(Duration.ofNanos(nanos));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public long randomSeed() {
        // The odd multiplier spreads the clocks' fast-moving low bits; the shift brings the mixed high bits back down.
        long mixed = (System.nanoTime() ^ (System.currentTimeMillis() << 24)) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 32);
    }

    @Override
    public byte[] secureRandomBytes(int count) {
        byte[] bytes = new byte[count];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }

    @Override
    public Process start(List<String> command) throws IOException {

        List<String> words = new ArrayList<>();
        for (String word : command) {
            words.add(Bytes.toPlatform(word));
        }
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(directory.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        passEnvironment(builder.environment());
        return builder.start();
    }

    /** Changes only what differs, because an inherited variable keeps its bytes even when they are not UTF-8. */
    private void passEnvironment(Map<String, String> inherited) {
        Map<String, String> wanted = new HashMap<>();
        for (Map.Entry<String, String> entry : environment.entrySet()) {
            wanted.put(Bytes.toPlatform(entry.getKey()), Bytes.toPlatform(entry.getValue()));
        }
        for (String name : new ArrayList<>(inherited.keySet())) {
            if (!wanted.containsKey(name)) {
                inherited.remove(name);
            }
        }
        for (Map.Entry<String, String> entry : wanted.entrySet()) {
            if (!entry.getValue().equals(inherited.get(entry.getKey()))) {
                inherited.put(entry.getKey(), entry.getValue());
            }
        }
    }

    @Override
    public String executablePath() {
        Path launcher = ProcessFacts.launcher();
        return launcher == null ? "eigenscript" : scriptText(launcher);
    }

    @Override
    public synchronized void setRawInput(boolean raw) {
        if (raw && ownsTerminal && terminal == null) {
            terminal = RawTerminal.enter();
        } else if (!raw && terminal != null) {
            terminal.leave();
            terminal = null;
        }
    }

    @Override
    public long physicalMemory() {
        return AvailableMemory.BYTES;
    }
}
