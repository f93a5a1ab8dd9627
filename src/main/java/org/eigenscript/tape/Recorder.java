package org.eigenscript.tape;

import java.io.IOException;
import java.io.OutputStream;
import org.eigenscript.heap.Strings;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.vm.Tracer;
import org.jspecify.annotations.Nullable;

/** Writes a tape, in whole lines. An input is written at once, so a run that is killed or hangs can still be replayed. */
final class Recorder implements Tracer {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int NO_LINE = -1;

    private final String path;
    private final Console console;
    private final StringBuilder pending = new StringBuilder();

    /** Null once it is closed or has failed. */
    private @Nullable OutputStream file;

    private long serials;
    private long lastSerial;
    private int lastLine = NO_LINE;
    private boolean endsWithLine;

    Recorder(OutputStream file, String path, Console console) {
        this.file = file;
        this.path = path;
        this.console = console;
        begin(Format.HEADER).append(Format.VERSION).append(' ').append(Format.LANGUAGES.getLast());
        end();
        flush();
    }

    @Override
    public synchronized long nextSerial() {
        return ++serials;
    }

    @Override
    public synchronized void line(int line) {
        if (line != lastLine || !endsWithLine) {
            begin(Format.LINE).append(line);
            end();
            lastLine = line;
            endsWithLine = true;
        }
    }

    @Override
    public synchronized void assign(Call call, int line, long name, long value) {
        if (line != lastLine) {
            line(line);
        }
        if (call.serial() != lastSerial) {
            lastSerial = call.serial();
            begin(Format.SCOPE)
                    .append(call.function())
                    .append(' ')
                    .append(call.depth())
                    .append(' ')
                    .append(lastSerial);
            end();
        }
        ValueWriter.summary(begin(Format.ASSIGNMENT).append(Strings.text(name)).append('='), value);
        end();
    }

    synchronized void input(char kind, String builtin, String value) {
        // Nothing is pending until the text exists: a large value may not fit in memory.
        String text = kind + " " + builtin + "=" + value;
        pending.append(text);
        end();
        flush();
    }

    private StringBuilder begin(char kind) {
        return pending.append(kind).append(' ');
    }

    private void end() {
        endsWithLine = false;
        if (pending.append('\n').length() >= BUFFER_BYTES) {
            flush();
        }
    }

    private void flush() {
        try {
            if (file != null && !pending.isEmpty()) {
                file.write(Bytes.encode(pending.toString()));
            }
        } catch (IOException e) {
            closeFile();
            report(e);
        } finally {
            pending.setLength(0);
        }
    }

    synchronized void close() {
        flush();
        closeFile();
    }

    private void closeFile() {
        OutputStream open = file;
        file = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            report(e);
        }
    }

    private void report(IOException failure) {
        console.err(Format.message("cannot write " + path + ": " + Format.reason(failure) + "; the tape is incomplete")
                + "\n");
    }
}
