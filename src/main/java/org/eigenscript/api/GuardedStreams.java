package org.eigenscript.api;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.eigenscript.platform.Console;

/** Keeps the exceptions of an application's streams out of the VM, which could not unwind them, and reports them instead. */
final class GuardedStreams {
    private GuardedStreams() {}

    static Console console(Settings settings, Consumer<Throwable> failed) {
        return new Console(
                new Input(settings.input(), failed),
                new Output(settings.output(), failed),
                new Output(settings.errorOutput(), failed),
                true);
    }

    private static final class Input extends InputStream {
        private final InputStream in;
        private final Consumer<Throwable> failed;

        Input(InputStream in, Consumer<Throwable> failed) {
            this.in = in;
            this.failed = failed;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 1 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            try {
                return in.read(bytes, offset, length);
            } catch (IOException | RuntimeException e) {
                failed.accept(e);
                return -1;
            }
        }

        @Override
        public int available() {
            try {
                return in.available();
            } catch (IOException | RuntimeException e) {
                failed.accept(e);
                return 0;
            }
        }
    }

    private static final class Output extends OutputStream {
        private final OutputStream out;
        private final Consumer<Throwable> failed;

        Output(OutputStream out, Consumer<Throwable> failed) {
            this.out = out;
            this.failed = failed;
        }

        @Override
        public void write(int code) {
            write(new byte[] {(byte) code}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                out.write(bytes, offset, length);
            } catch (IOException | RuntimeException e) {
                failed.accept(e);
            }
        }

        @Override
        public void flush() {
            try {
                out.flush();
            } catch (IOException | RuntimeException e) {
                failed.accept(e);
            }
        }
    }
}
