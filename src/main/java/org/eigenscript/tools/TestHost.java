package org.eigenscript.tools;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;

/** The world as one test file sees it: no input, no terminal, captured output, and a working directory on loan. */
final class TestHost implements AutoCloseable {
    /** A stream keeps at least this many of its last bytes, and at most twice as many. */
    private static final int KEPT_BYTES = 1 << 20;

    private static final class Tail extends ByteArrayOutputStream {
        private boolean isCut;

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            if (count > 2 * KEPT_BYTES) {
                System.arraycopy(buf, count - KEPT_BYTES, buf, 0, KEPT_BYTES);
                count = KEPT_BYTES;
                isCut = true;
            }
        }

        synchronized String text() {
            return (isCut ? "[earlier output is left out]\n" : "") + Bytes.decode(toByteArray());
        }
    }

    private final Host real;
    private final String directory;
    private final Tail out = new Tail();
    private final Tail err = new Tail();
    private final Console console = new Console(InputStream.nullInputStream(), out, err, false);

    TestHost(Host real) {
        this.real = real;
        directory = real.workingDirectory();
    }

    Host host() {
        return (Host) Proxy.newProxyInstance(
                Host.class.getClassLoader(), new Class<?>[] {Host.class}, (_, method, arguments) -> {
                    try {
                        return switch (method.getName()) {
                            case "console" -> console;
                            case "setRawInput" -> null;
                            default -> method.invoke(real, arguments);
                        };
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }

    String stdout() {
        return out.text();
    }

    String stderr() {
        return err.text();
    }

    @Override
    public void close() {
        try {
            real.changeDirectory(directory);
        } catch (IOException e) {
            real.console().err("Warning: cannot return to '" + directory + "': " + FileErrors.reason(e) + "\n");
        }
    }
}
