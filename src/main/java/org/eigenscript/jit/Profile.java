package org.eigenscript.jit;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.jit.handlers.Image;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lir.Stub;
import org.jspecify.annotations.Nullable;

/** The native tier's record of one chunk: its image, its code for each entry, and what is being compiled. Threads may race on the counts. */
final class Profile implements Chunk.Compiled {
    /** The function's entry, or the head of a loop. */
    static final class Entry {
        volatile @Nullable Code code;
        volatile boolean isCompiling;

        /** How much its next code has been missed lately. */
        int demand;
    }

    final Chunk chunk;
    volatile @Nullable Image image;

    /** The calls and loop passes that count towards compiling the function. */
    long warmth;

    /** The loop passes since the function was last seen to be called. */
    long passes;

    /** The code whose guard failed last, until the function is next called. */
    @Nullable
    Code abandoned;

    private final Jit jit;
    private final Map<Integer, Entry> entries = new ConcurrentHashMap<>(0);
    private final Entry function = new Entry();
    private int knownCalls = 1;

    Profile(Jit jit, Chunk chunk) {
        this.jit = jit;
        this.chunk = chunk;
    }

    Entry entry(int entryPc) {
        if (entryPc == Graph.FUNCTION_ENTRY) {
            return function;
        }
        if (!entries.containsKey(entryPc)) {
            entries.putIfAbsent(entryPc, new Entry());
        }
        return Objects.requireNonNull(entries.get(entryPc));
    }

    @Nullable
    Code code(int entryPc) {
        return entry(entryPc).code;
    }

    void setCode(int entryPc, @Nullable Code code) {
        entry(entryPc).code = code;
        abandoned = null;
        if (entryPc == Graph.FUNCTION_ENTRY) {
            ChunkObjects.setEntry(chunk.value, code == null ? 0 : code.address - code.linkage.address(Stub.INTERPRET));
        }
    }

    /** Whether the function has been called again since this last asked. */
    boolean noteCalls() {
        int calls = ChunkObjects.calls(chunk.value);
        if (calls == knownCalls) {
            return false;
        }
        knownCalls = calls;
        passes = 0;
        abandoned = null;
        return true;
    }

    /** Returns false if that entry is being compiled already. */
    boolean beginCompiling(int entryPc) {
        Entry entry = entry(entryPc);
        entry.demand++;
        if (entry.isCompiling) {
            return false;
        }
        synchronized (this) {
            boolean isFirst = !entry.isCompiling;
            entry.isCompiling = true;
            return isFirst;
        }
    }

    void endCompiling(int entryPc) {
        entry(entryPc).isCompiling = false;
    }

    @Override
    public void updateFeedback() {
        Image interpreted = image;
        if (interpreted != null) {
            interpreted.harvest();
        }
        chunk.feedback.entries = ChunkObjects.calls(chunk.value);
    }

    @Override
    public void dispose() {
        jit.machine.freeImage(this);
        removeCode(function);
        for (Entry loop : entries.values()) {
            removeCode(loop);
        }
    }

    private void removeCode(Entry entry) {
        Code code = entry.code;
        if (code != null) {
            jit.remove(code);
        }
    }
}
