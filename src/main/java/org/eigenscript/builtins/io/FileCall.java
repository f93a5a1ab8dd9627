package org.eigenscript.builtins.io;

import java.io.IOException;
import java.io.InputStream;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Caller;

/** One builtin's use of a path, which it checks, with failures turned into a script's errors. */
public record FileCall(String builtin, String path) {
    /** It touches no heap value. */
    @FunctionalInterface
    public interface Change {
        void make(Host host) throws IOException;
    }

    public FileCall {
        int zero = path.indexOf('\0');
        if (zero >= 0) {
            throw ScriptError.value(
                    builtin + ": a path cannot have a zero byte (got one after '" + path.substring(0, zero) + "')");
        }
    }

    /** The same, for a value that has yet to be checked. */
    public static FileCall of(String builtin, long path) {
        if (!Value.isString(path)) {
            throw ScriptError.type(builtin + ": path must be a string (got " + Value.typeName(path) + ")");
        }
        return new FileCall(builtin, Strings.text(path));
    }

    /** The error to raise, where the verb says what could not be done to the path. */
    public ScriptError failure(String verb, IOException cause) {
        return ScriptError.io(builtin + ": cannot " + verb + " '" + path + "': " + FileErrors.reason(cause));
    }

    /** Opens the file for reading. The path {@code -} is standard input, which stays open. */
    InputStream open(Host host) throws IOException {
        if (!path.equals("-")) {
            return host.openInput(path);
        }
        return new InputStream() {
            @Override
            public int read() {
                byte[] one = host.console().read(1);
                return one.length == 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                if (length == 0) {
                    return 0;
                }
                byte[] piece = host.console().read(length);
                System.arraycopy(piece, 0, bytes, offset, piece.length);
                return piece.length == 0 ? -1 : piece.length;
            }
        };
    }

    /** Returns true, which is the result of a builtin that has nothing else to tell. */
    public boolean change(Caller caller, String verb, Change change) {
        try {
            return Blocking.call(caller, host -> {
                change.make(host);
                return true;
            });
        } catch (IOException e) {
            throw failure(verb, e);
        }
    }

    boolean write(Caller caller, byte[] bytes, boolean append) {
        return change(caller, "write", host -> {
            if (path.startsWith("/dev/")) {
                // The file may be standard output or standard error, where what was printed comes first.
                host.console().flush();
            }
            host.writeFile(path, bytes, append);
        });
    }
}
