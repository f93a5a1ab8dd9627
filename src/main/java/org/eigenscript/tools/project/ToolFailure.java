package org.eigenscript.tools.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;

/** Why a tool cannot do its job. The message is a byte string for the user. */
public final class ToolFailure extends IOException {
    private static final long serialVersionUID = 1;
    private static final int STATUS = 1;

    /** A tool's work. */
    public interface Work {
        void run() throws IOException;
    }

    public ToolFailure(String message) {
        super(message);
    }

    /** Does the work, reports what stops it, and returns the exit status. */
    public static int statusOf(Host host, Work work) {
        try {
            work.run();
            return 0;
        } catch (IOException e) {
            host.console().err("Error: " + describe(e) + "\n");
        } catch (UncheckedIOException e) {
            host.console().err("Error: " + e.getMessage() + "\n");
        }
        return STATUS;
    }

    private static String describe(IOException failure) {
        if (failure instanceof ToolFailure) {
            return String.valueOf(failure.getMessage());
        }
        return failure instanceof FileSystemException named && named.getFile() != null
                ? Bytes.fromPlatform(named.getFile()) + ": " + FileErrors.reason(failure)
                : FileErrors.reason(failure);
    }
}
