package org.eigenscript.repl;

import org.jspecify.annotations.Nullable;

/** Where entries come from, and what the place that shows their results can do. All text is byte strings. */
interface Frontend extends AutoCloseable {
    String PROMPT = "eigs> ";
    String CONTINUATION = "...   ";

    /** The next entry, with no final newline, or null at the end of input. */
    @Nullable
    String read();

    /** Ctrl-C was pressed while {@link #read} waited. Another thread calls this. */
    void cancel();

    Screen screen();

    @Override
    void close();
}
