package org.eigenscript.builtins.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.tasks.Resources;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** A file that a script reads a block of lines at a time. The first read opens it, so a replay never does. */
final class OpenLines implements Resources.Resource {
    private final FileCall file;
    private final LineReader reader;
    private final AtomicBoolean isBusy = new AtomicBoolean();
    private @Nullable InputStream source;
    private boolean hasEnded;

    /** A read that fails may have lost lines, so none can follow it. */
    private boolean hasFailed;

    OpenLines(FileCall file, String encoding) {
        this.file = file;
        reader = new LineReader(file.path(), encoding);
    }

    /** A list of one line or more; then null, or the message if the rest is not text. */
    long next(Caller caller) {
        if (isBusy.getAndSet(true)) {
            throw ScriptError.value(file.builtin() + ": two threads are reading '" + file.path() + "' at once");
        }
        try {
            if (hasFailed) {
                throw ScriptError.io(file.builtin() + ": an earlier read of '" + file.path() + "' failed");
            }
            hasFailed = true;
            long lines = read(caller);
            hasFailed = false;
            return lines;
        } catch (IOException e) {
            throw file.failure("read", e);
        } finally {
            if (hasFailed || hasEnded) {
                abandon();
            }
            isBusy.set(false);
        }
    }

    private long read(Caller caller) throws IOException {
        Heap heap = caller.heap();
        long lines = Numbers.heldList(caller, 0);
        while (!hasEnded && Lists.size(lines) == 0) {
            if (source == null) {
                source = file.open(caller.host());
            }
            hasEnded = !reader.addLines(heap, source, lines);
        }
        if (Lists.size(lines) == 0) {
            String fault = reader.fault();
            if (fault != null) {
                return Strings.of(heap, fault);
            }
            if (!reader.hasRest()) {
                return Value.NULL;
            }
            Lists.addToFresh(heap, lines, reader.takeRest(heap));
        }
        return heap.retain(lines);
    }

    @Override
    public void abandon() {
        InputStream open = source;
        source = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException ignored) {
            // Nothing was written, so nothing is lost.
        }
    }
}
