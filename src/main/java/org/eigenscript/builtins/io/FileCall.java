package org.eigenscript.builtins.io;

import java.io.IOException;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Caller;

/** One builtin's use of a path, which it checks, with failures turned into a script's errors. */
public record FileCall(String builtin, String path) {
    /** It touches no heap value. */
    @FunctionalInterface
    interface Change {
        void make(Host host) throws IOException;
    }

    public FileCall {
        int zero = path.indexOf('\0');
        if (zero >= 0) {
            throw ScriptError.value(
                    builtin + ": a path cannot have a zero byte (got one after '" + path.substring(0, zero) + "')");
        }
    }

    /** The error to raise, where the verb says what could not be done to the path. */
    public ScriptError failure(String verb, IOException cause) {
        return ScriptError.io(builtin + ": cannot " + verb + " '" + path + "': " + FileErrors.reason(cause));
    }

    /** Returns true, which is the result of a builtin that has nothing else to tell. */
    boolean change(Caller caller, String verb, Change change) {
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
