package org.eigenscript.jit;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lir.Stub;
import org.jspecify.annotations.Nullable;

/** The native tier's record of one chunk: its code for each entry, and what is being compiled. Threads may race on the counts. */
final class Profile implements Chunk.Compiled {
    /** The function's entry, or the head of a loop. */
    static final class Entry {
        volatile @Nullable Code code;
        volatile boolean isCompiling;

        /** How often the interpreter has come here and found no code. */
        int misses;

        /** How much its next code has been missed lately. */
        int demand;
    }

    final Chunk chunk;
    int recompilations;
    int invalidations;

    /** The code whose guard failed last, until the function is next called. */
    @Nullable
    Code abandoned;

    private final Jit jit;
    private final @Nullable Entry[] entries;
    private int passesSinceCall;

    Profile(Jit jit, Chunk chunk) {
        this.jit = jit;
        this.chunk = chunk;
        entries = new Entry[chunk.code.length - Graph.FUNCTION_ENTRY];
    }

    Entry entry(int entryPc) {
        Entry entry = entries[entryPc - Graph.FUNCTION_ENTRY];
        return entry != null ? entry : addEntry(entryPc - Graph.FUNCTION_ENTRY);
    }

    private synchronized Entry addEntry(int index) {
        Entry entry = entries[index];
        if (entry == null) {
            entry = new Entry();
            entries[index] = entry;
        }
        return entry;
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

    /** Returns how many passes a loop has made, but no more than all loops have since the last call: short loops need no entry. */
    int countLoopPass(Entry loop) {
        return Math.min(++loop.misses, ++passesSinceCall);
    }

    void noteCall() {
        passesSinceCall = 0;
        abandoned = null;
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
    public void dispose() {
        for (Entry entry : entries) {
            Code code = entry == null ? null : entry.code;
            if (code != null) {
                jit.remove(code);
            }
        }
    }
}
