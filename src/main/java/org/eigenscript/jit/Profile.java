package org.eigenscript.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Chunks;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lir.Stub;
import org.jspecify.annotations.Nullable;

/** The native tier's record of one chunk: its code for each entry, and what is being compiled. */
final class Profile implements Chunk.Compiled {
    final Chunk chunk;
    int recompilations;
    int invalidations;

    private final Jit jit;
    private final Set<Integer> compiling = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Code> loops = new ConcurrentHashMap<>();
    private volatile @Nullable Code function;

    /** Passes of the loop that was seen last, since the function was last called. Threads may race on them freely. */
    private final int[] passes;

    private int passesSinceCall;

    Profile(Jit jit, Chunk chunk) {
        this.jit = jit;
        this.chunk = chunk;
        passes = new int[chunk.code.length];
    }

    @Nullable
    Code code(int entryPc) {
        return entryPc == Graph.FUNCTION_ENTRY ? function : loops.isEmpty() ? null : loops.get(entryPc);
    }

    void setCode(int entryPc, @Nullable Code code) {
        if (entryPc == Graph.FUNCTION_ENTRY) {
            function = code;
            Chunks.setEntry(chunk.value, code == null ? 0 : code.address - code.linkage.address(Stub.INTERPRET));
        } else if (code == null) {
            loops.remove(entryPc);
        } else {
            loops.put(entryPc, code);
        }
    }

    /** Returns how many passes a loop has made, but no more than all loops have since the last call: short loops need no entry. */
    int countLoopPass(int pc) {
        return Math.min(++passes[pc], ++passesSinceCall);
    }

    void forgetLoopPasses() {
        passesSinceCall = 0;
    }

    boolean isCompiling(int entryPc) {
        return compiling.contains(entryPc);
    }

    /** Returns false if that entry is being compiled already. */
    boolean beginCompiling(int entryPc) {
        return !isCompiling(entryPc) && compiling.add(entryPc);
    }

    void endCompiling(int entryPc) {
        compiling.remove(entryPc);
    }

    @Override
    public void dispose() {
        List<Code> all = new ArrayList<>(loops.values());
        Code whole = function;
        if (whole != null) {
            all.add(whole);
        }
        for (Code code : all) {
            jit.remove(code);
        }
    }
}
