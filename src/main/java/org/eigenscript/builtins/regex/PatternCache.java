package org.eigenscript.builtins.regex;

import java.util.function.Supplier;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Strings;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** The patterns that a VM has used lately, found by the hash that their strings keep. Threads may race here: the loser compiles again. */
final class PatternCache implements Caller.Lasting {
    private static final int CAPACITY = 1024;
    private static final int SANDBOX_CAPACITY = 16;

    /** A pattern is in one of so many slots that lie together, the newest first. */
    private static final int WAYS = 8;

    private final @Nullable CompiledPattern[] slots = new CompiledPattern[CAPACITY];

    /** A lambda's first use would cost start-up time. */
    private static final class Maker implements Supplier<PatternCache> {
        @Override
        public PatternCache get() {
            return new PatternCache();
        }
    }

    /** @param builtin the name that errors start with */
    static CompiledPattern compile(Caller caller, String builtin, long pattern) {
        @Nullable CompiledPattern[] slots = caller.state(PatternCache.class, new Maker()).slots;
        boolean isSandbox = caller.heap().space().isSandbox();
        int hash = Strings.hash(pattern);
        int first = hash & ((isSandbox ? SANDBOX_CAPACITY : CAPACITY) - WAYS);
        for (int slot = first; slot < first + WAYS; slot++) {
            CompiledPattern known = slots[slot];
            if (known != null && known.hash == hash && known.isSpelled(pattern)) {
                return known;
            }
        }
        Sizes.requireRoomToParse(caller.heap(), Strings.text(pattern));
        CompiledPattern compiled = new CompiledPattern(builtin, pattern);
        if (!isSandbox || compiled.isLinear()) {
            System.arraycopy(slots, first, slots, first + 1, WAYS - 1);
            slots[first] = compiled;
        }
        return compiled;
    }
}
