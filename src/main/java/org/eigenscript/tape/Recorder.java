package org.eigenscript.tape;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.eigenscript.heap.Strings;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.OutputBuffer;
import org.eigenscript.platform.PauseSource;
import org.eigenscript.vm.library.Tracer;
import org.jspecify.annotations.Nullable;

/** Writes a tape, in whole lines. An input is written at once, so a run that is killed or hangs can still be replayed. */
final class Recorder implements Tracer {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int NO_LINE = -1;

    private final String path;
    private final Console console;
    private final StringBuilder pending = new StringBuilder();
    private final ModuleAnswers modules = new ModuleAnswers();

    private final OutputStream file;
    private final OutputBuffer outbox;

    /** Whether it is closed or has failed. */
    private boolean hasEnded;

    private volatile boolean isBehind;

    private long serials;
    private long lastSerial;
    private String lastFile = "";
    private int lastLine = NO_LINE;
    private boolean endsWithLine;

    Recorder(OutputStream file, String path, Console console) {
        this.file = file;
        outbox = new OutputBuffer(file);
        this.path = path;
        this.console = console;
        begin(Format.HEADER).append(Format.VERSION).append(' ').append(Format.LANGUAGES.getLast());
        end();
        catchUp(PauseSource.PLAIN);
    }

    @Override
    public synchronized long nextSerial() {
        return ++serials;
    }

    @Override
    public synchronized void line(Call call, int line) {
        enter(call);
        if (line != lastLine || !endsWithLine) {
            begin(Format.LINE).append(line);
            end();
            lastLine = line;
            endsWithLine = true;
        }
    }

    @Override
    public synchronized void assign(Call call, int line, long name, long value, boolean isOuter) {
        reach(call, line);
        write(isOuter ? Format.OUTER_ASSIGNMENT : Format.ASSIGNMENT, name, value);
    }

    @Override
    public synchronized void declare(Call call, int line, long name, int level) {
        reach(call, line);
        begin(Format.DECLARATION).append(Strings.text(name)).append('=').append(level);
        end();
    }

    @Override
    public synchronized void endBlocks(Call call, int line, int level) {
        reach(call, line);
        begin(Format.END_OF_BLOCKS).append(level);
        end();
    }

    private void reach(Call call, int line) {
        if (line != lastLine || call.serial() != lastSerial) {
            line(call, line);
        }
    }

    @Override
    public synchronized void parameter(Call call, long name, long value) {
        enter(call);
        write(Format.ASSIGNMENT, name, value);
    }

    private void enter(Call call) {
        if (call.serial() == lastSerial) {
            return;
        }
        if (!call.file().equals(lastFile)) {
            lastFile = call.file();
            ValueWriter.quote(begin(Format.FILE), lastFile);
            end();
        }
        lastSerial = call.serial();
        lastLine = NO_LINE;
        begin(Format.SCOPE)
                .append(call.function())
                .append(' ')
                .append(call.depth())
                .append(' ')
                .append(lastSerial);
        end();
    }

    private void write(char kind, long name, long value) {
        ValueWriter.summary(begin(kind).append(Strings.text(name)).append('='), value);
        end();
    }

    void input(PauseSource pauses, char kind, String builtin, String value) {
        // Nothing is pending until the text exists: a large value may not fit in memory.
        String text = kind + " " + builtin + "=" + value;
        synchronized (this) {
            pending.append(text);
            end();
        }
        catchUp(pauses);
    }

    void module(PauseSource pauses, ModuleAnswers.Question question, @Nullable String text) {
        ModuleAnswers.Answer news = modules.note(question, text);
        if (news != null) {
            input(pauses, Format.MODULE, question.method(), ValueWriter.answer(news));
        }
    }

    private StringBuilder begin(char kind) {
        return pending.append(kind).append(' ');
    }

    private void end() {
        endsWithLine = false;
        if (pending.append('\n').length() >= BUFFER_BYTES) {
            isBehind = true;
        }
    }

    @Override
    public boolean isBehind() {
        return isBehind;
    }

    @Override
    public void catchUp(PauseSource pauses) {
        flush(pauses);
    }

    /** Returns whether everything is written. */
    private boolean flush(PauseSource pauses) {
        synchronized (this) {
            if (!hasEnded) {
                outbox.add(Bytes.encode(pending.toString()), 0, pending.length());
            }
            pending.setLength(0);
            isBehind = false;
        }
        try {
            return outbox.flush(pauses);
        } catch (Console.Closed e) {
            if (markEnded()) {
                report(pauses, (IOException) Objects.requireNonNull(e.getCause()));
            }
            return true;
        }
    }

    /** Returns whether that is news. */
    private synchronized boolean markEnded() {
        boolean isNews = !hasEnded;
        hasEnded = true;
        return isNews;
    }

    void close() {
        outbox.abandon();
        boolean isWritten = flush(PauseSource.PLAIN);
        boolean wasSound = markEnded();
        try {
            file.close();
            if (!isWritten) {
                throw new IOException("nothing reads it");
            }
        } catch (IOException e) {
            if (wasSound) {
                report(PauseSource.PLAIN, e);
            }
        }
    }

    private void report(PauseSource pauses, IOException failure) {
        console.waitingWith(pauses)
                .err(Format.message(
                                "cannot write " + path + ": " + FileErrors.reason(failure) + "; the tape is incomplete")
                        + "\n");
    }
}
