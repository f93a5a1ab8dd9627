package org.eigenscript.builtins;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The pipe that a program prints to, read as a script's own input is: by lines, or as it arrives. */
final class ChildOutput implements AutoCloseable {
    /** A read gives what has arrived, and a pipe holds less than this. */
    private static final int LARGEST_READ = 1 << 20;

    private final InputStream pipe;
    private volatile boolean isInCutLine;

    ChildOutput(InputStream pipe) {
        this.pipe = pipe;
    }

    /** As {@link org.eigenscript.platform.Console#readLine(int)}. */
    byte @Nullable [] readLine(int most) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int next = pipe.read(); next >= 0; next = pipe.read()) {
                if (isInCutLine) {
                    isInCutLine = next != '\n';
                } else if (next == '\n') {
                    return line.toByteArray();
                } else {
                    line.write(next);
                    if (line.size() == most) {
                        isInCutLine = true;
                        break;
                    }
                }
            }
        } catch (IOException ignored) {
            // A pipe that another thread closes has ended.
        }
        return line.size() == 0 ? null : line.toByteArray();
    }

    /** Waits for the first byte, and gives none at the end. */
    byte[] read(int most) throws IOException {
        isInCutLine = false;
        byte[] bytes = new byte[Math.min(most, LARGEST_READ)];
        return Arrays.copyOf(bytes, Math.max(0, pipe.read(bytes)));
    }

    /** Whether a read would return at once with something. */
    boolean hasInput() {
        try {
            return pipe.available() > 0;
        } catch (IOException closed) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        pipe.close();
    }
}
