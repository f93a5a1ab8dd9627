package org.eigenscript.repl;

import org.jspecify.annotations.Nullable;

/** Where entries come from, and what the place that shows their results can do. All text is byte strings. */
interface Frontend extends AutoCloseable {
    String PROMPT = "eigs> ";
    String CONTINUATION = "...   ";

    /** The next entry, with no final newline, or null at the end of input. Ctrl-C drops what was typed. */
    @Nullable
    String read();

    /** Until this closes, Ctrl-C outside {@link #read} runs an action, on another thread. It needs a terminal. */
    void onInterrupt(Runnable action);

    Screen screen();

    @Override
    void close();
}
