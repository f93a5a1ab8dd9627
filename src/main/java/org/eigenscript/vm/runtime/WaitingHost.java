package org.eigenscript.vm.runtime;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.Pause;
import org.eigenscript.platform.SpecialFiles;
import org.jspecify.annotations.Nullable;

/**
 * A host as a VM's threads see it: every call that can wait is made in a {@link Pause}. Each such call is therefore a
 * safepoint, and must not be made under a monitor that another of the VM's threads may want.
 */
final class WaitingHost implements Host {
    /** The most that is read from a file between two checks for a stop. */
    private static final int LARGEST_READ = 1 << 20;

    private final Host real;
    private final VmPauses pauses;
    private final Console console;
    private @Nullable SpecialFiles specialFiles;

    WaitingHost(Host real, VmPauses pauses) {
        this.real = real;
        this.pauses = pauses;
        console = real.console().waitingWith(pauses);
    }

    @Override
    public Console console() {
        return console;
    }

    private synchronized SpecialFiles specialFiles() {
        if (specialFiles == null) {
            specialFiles = new SpecialFiles(real, console);
        }
        return specialFiles;
    }

    /** Lets go of the pipes that stopped reads have left open. */
    synchronized void close() {
        if (specialFiles != null) {
            specialFiles.close();
        }
    }

    private boolean mayBlockForGood(Pause pause, String path) {
        return pause.canBeEnded() && !real.isFile(path) && real.exists(path) && !real.isDirectory(path);
    }

    @Override
    public InputStream openInput(String path) throws IOException {
        try (Pause pause = pauses.pause()) {
            if (mayBlockForGood(pause, path)) {
                return specialFiles().openInput(pause, path);
            }
            return new FilterInputStream(real.openInput(path)) {
                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    try (Pause _ = pauses.pause()) {
                        pauses.checkWork();
                        return in.read(bytes, offset, Math.min(length, LARGEST_READ));
                    }
                }
            };
        }
    }

    @Override
    public OutputStream openOutput(String path) throws IOException {
        try (Pause pause = pauses.pause()) {
            return mayBlockForGood(pause, path) ? specialFiles().openOutput(pause, path) : real.openOutput(path);
        }
    }

    @Override
    public void writeFile(String path, byte[] content, boolean append) throws IOException {
        try (Pause pause = pauses.pause()) {
            if (!mayBlockForGood(pause, path)) {
                real.writeFile(path, content, append);
                return;
            }
            try (OutputStream out = specialFiles().openOutput(pause, path)) {
                out.write(content);
            }
        }
    }

    @Override
    public void sleepNanos(long nanos) {
        try (Pause _ = pauses.pause()) {
            console.show();
            real.sleepNanos(nanos);
        }
    }

    @Override
    public Process start(List<String> command) throws IOException {
        try (Pause pause = pauses.pause()) {
            // What the script has printed comes before anything that the program writes to standard error.
            console.flush();
            pause.checkStop();
            return real.start(command);
        }
    }

    @Override
    public void setRawInput(boolean raw) {
        try (Pause _ = pauses.pause()) {
            real.setRawInput(raw);
        }
    }

    @Override
    public void changeDirectory(String path) throws IOException {
        try (Pause _ = pauses.pause()) {
            real.changeDirectory(path);
        }
    }

    @Override
    public long fileSize(String path) {
        try (Pause _ = pauses.pause()) {
            return real.fileSize(path);
        }
    }

    @Override
    public boolean isFile(String path) {
        try (Pause _ = pauses.pause()) {
            return real.isFile(path);
        }
    }

    @Override
    public boolean exists(String path) {
        try (Pause _ = pauses.pause()) {
            return real.exists(path);
        }
    }

    @Override
    public boolean isDirectory(String path) {
        try (Pause _ = pauses.pause()) {
            return real.isDirectory(path);
        }
    }

    @Override
    public boolean isLink(String path) {
        try (Pause _ = pauses.pause()) {
            return real.isLink(path);
        }
    }

    @Override
    public void replaceFile(String path, byte[] content) throws IOException {
        try (Pause _ = pauses.pause()) {
            real.replaceFile(path, content);
        }
    }

    @Override
    public void delete(String path) throws IOException {
        try (Pause _ = pauses.pause()) {
            real.delete(path);
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        try (Pause _ = pauses.pause()) {
            real.rename(from, to);
        }
    }

    @Override
    public void makeDirectories(String path) throws IOException {
        try (Pause _ = pauses.pause()) {
            real.makeDirectories(path);
        }
    }

    @Override
    public List<String> list(String path) throws IOException {
        try (Pause _ = pauses.pause()) {
            return real.list(path);
        }
    }

    @Override
    public String makeTemporaryFile() throws IOException {
        try (Pause _ = pauses.pause()) {
            return real.makeTemporaryFile();
        }
    }

    @Override
    public String realPath(String path) {
        try (Pause _ = pauses.pause()) {
            return real.realPath(path);
        }
    }

    @Override
    public byte[] readFile(String path) throws IOException {
        try (Pause _ = pauses.pause()) {
            return real.readFile(path);
        }
    }

    @Override
    public byte[] secureRandomBytes(int count) {
        try (Pause _ = pauses.pause()) {
            return real.secureRandomBytes(count);
        }
    }

    // These never wait

    @Override
    public @Nullable String env(String name) {
        return real.env(name);
    }

    @Override
    public String workingDirectory() {
        return real.workingDirectory();
    }

    @Override
    public Host fork(Console other) {
        return real.fork(other);
    }

    @Override
    public Path resolve(String scriptPath) {
        return real.resolve(scriptPath);
    }

    @Override
    public String scriptText(Path path) {
        return real.scriptText(path);
    }

    @Override
    public long nanoTime() {
        return real.nanoTime();
    }

    @Override
    public double unixSeconds() {
        return real.unixSeconds();
    }

    @Override
    public long randomSeed() {
        return real.randomSeed();
    }

    @Override
    public String executablePath() {
        return real.executablePath();
    }

    @Override
    public long physicalMemory() {
        return real.physicalMemory();
    }
}
