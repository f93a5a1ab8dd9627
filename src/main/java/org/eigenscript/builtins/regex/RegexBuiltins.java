package org.eigenscript.builtins.regex;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.STRING;

import java.util.LinkedHashMap;
import java.util.function.Supplier;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.ops.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Patterns are POSIX extended ones on bytes, with {@code \w}, {@code \s}, {@code \b}, {@code \<}, {@code \>} and
 * {@code \1} to {@code \9}; the longest of the leftmost matches wins, and a malformed pattern raises {@code value}.
 */
final class RegexBuiltins {
    private RegexBuiltins() {}

    /** The patterns that a VM used last. It is its own supplier, since a lambda's first use costs start-up time. */
    private static final class Cache implements Supplier<Cache>, Caller.Lasting {
        private static final int CAPACITY = 512;
        private static final int SANDBOX_CAPACITY = 16;

        private @Nullable LinkedHashMap<String, CompiledPattern> recent;

        @Override
        public Cache get() {
            return this;
        }

        synchronized CompiledPattern compile(String builtin, String pattern, int capacity) {
            if (recent == null) {
                recent = new LinkedHashMap<>();
            }
            CompiledPattern known = recent.get(pattern);
            CompiledPattern regex = known == null ? new CompiledPattern(builtin, pattern) : known;
            recent.putLast(pattern, regex);
            if (recent.size() > capacity) {
                recent.pollFirstEntry();
            }
            return regex;
        }

        synchronized void forget(String pattern) {
            if (recent != null) {
                recent.remove(pattern);
            }
        }
    }

    private static CompiledPattern.Scan search(
            Caller caller, String builtin, String pattern, long text, boolean withGroups) {
        Heap heap = caller.heap();
        Cache cache = caller.state(Cache.class, new Cache());
        Sizes.requireRoomToParse(heap, pattern);
        CompiledPattern regex =
                cache.compile(builtin, pattern, heap.space().isSandbox() ? Cache.SANDBOX_CAPACITY : Cache.CAPACITY);
        if (heap.space().isSandbox() && !regex.isSmall()) {
            cache.forget(pattern);
        }
        return regex.new Scan(caller, text, withGroups);
    }

    @Builtin(
            name = "regex_match",
            doc =
                    "A list of the first match and then its groups, with null for a group that took no part; `[]` if nothing matches.",
            effect = READS,
            pure = true,
            usage = "regex_match requires [string, pattern]",
            mismatch = "regex_match: string and pattern must be strings")
    static long match(Caller caller, @Param(STRING) long text, String pattern) {
        Heap heap = caller.heap();
        int[] bounds;
        try (CompiledPattern.Scan search = search(caller, "regex_match", pattern, text, true)) {
            bounds = search.find(0);
        }
        if (bounds == null) {
            return Lists.create(heap, 0);
        }
        long groups = caller.hold(Lists.create(heap, bounds.length / 2));
        for (int i = 0; i < bounds.length; i += 2) {
            Lists.addToFresh(
                    heap, groups, bounds[i] < 0 ? Value.NULL : Strings.slice(heap, text, bounds[i], bounds[i + 1]));
        }
        return heap.retain(groups);
    }

    @Builtin(
            name = "regex_find",
            doc =
                    "A list of every match. Each search takes the rest of the text for the whole, so `^` matches again there.",
            effect = READS,
            pure = true,
            usage = "regex_find requires [string, pattern]",
            mismatch = "regex_find: string and pattern must be strings")
    static long find(Caller caller, @Param(STRING) long text, String pattern) {
        Heap heap = caller.heap();
        try (CompiledPattern.Scan search = search(caller, "regex_find", pattern, text, false)) {
            long matches = caller.hold(Lists.create(heap, 4));
            for (int[] match = search.find(0); match != null; ) {
                Lists.addToFresh(heap, matches, Strings.slice(heap, text, match[0], match[1]));
                match = resume(match) < Strings.length(text) ? search.find(resume(match)) : null;
            }
            return heap.retain(matches);
        }
    }

    @Builtin(
            name = "regex_replace",
            doc =
                    "`text` with `replacement`, taken literally, in the place of every match. It searches as `regex_find` does, and also at the very end.",
            effect = READS,
            pure = true,
            usage = "regex_replace requires [string, pattern, replacement]",
            mismatch = "regex_replace: string, pattern and replacement must be strings")
    static long replace(Caller caller, @Param(STRING) long text, String pattern, @Param(STRING) long replacement) {
        try (CompiledPattern.Scan search = search(caller, "regex_replace", pattern, text, false)) {
            TextBuffer out = new TextBuffer(caller.heap());
            int copied = 0;
            for (int[] match = search.find(0); match != null; ) {
                out.addString(text, copied, match[0]);
                out.addString(replacement);
                copied = match[1];
                match = resume(match) <= Strings.length(text) ? search.find(resume(match)) : null;
            }
            out.addString(text, copied, Strings.length(text));
            return out.string();
        }
    }

    /** Where the next search starts. It passes over a byte after an empty match, which it would only find again. */
    private static int resume(int[] match) {
        return match[0] == match[1] ? match[1] + 1 : match[1];
    }
}
