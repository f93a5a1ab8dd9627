package org.eigenscript.builtins.regex;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.STRING;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.ops.TextBuffer;

/**
 * [Patterns](regex.md) are POSIX extended ones on bytes, with escapes such as {@code \d}, lazy repetitions and {@code (?:...)}; a malformed one raises {@code value}.
 */
final class RegexBuiltins {
    private RegexBuiltins() {}

    @Builtin(
            name = "regex_match",
            doc =
                    "A list of the first match and then its groups, with null for a group that took no part; `[]` if nothing matches.",
            effect = READS,
            pure = true,
            usage = "regex_match requires [string, pattern]",
            mismatch = "regex_match: string and pattern must be strings")
    static long match(Caller caller, @Param(STRING) long text, @Param(STRING) long pattern) {
        Heap heap = caller.heap();
        try (Scan scan = PatternCache.compile(caller, "regex_match", pattern).scan(caller, text, true)) {
            if (!scan.find(heap, 0, 0)) {
                return Lists.create(heap, 0);
            }
            long groups = caller.hold(Lists.create(heap, scan.bounds.length / 2));
            scan.addGroups(heap, groups);
            return heap.retain(groups);
        }
    }

    @Builtin(
            name = "regex_find",
            doc =
                    "A list of every match. Each search takes the rest of the text for the whole, so `^` matches again there.",
            effect = READS,
            pure = true,
            usage = "regex_find requires [string, pattern]",
            mismatch = "regex_find: string and pattern must be strings")
    static long find(Caller caller, @Param(STRING) long text, @Param(STRING) long pattern) {
        Heap heap = caller.heap();
        try (Scan scan = PatternCache.compile(caller, "regex_find", pattern).scan(caller, text, false)) {
            long matches = caller.hold(Lists.create(heap, 4));
            int lastStart = Strings.length(text) - 1;
            for (boolean found = scan.find(heap, 0, 0); found; found = scan.findInRest(heap, lastStart)) {
                Lists.addToFresh(heap, matches, scan.group(heap, 0));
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
    static long replace(
            Caller caller, @Param(STRING) long text, @Param(STRING) long pattern, @Param(STRING) long replacement) {
        Heap heap = caller.heap();
        int length = Strings.length(text);
        try (Scan scan = PatternCache.compile(caller, "regex_replace", pattern).scan(caller, text, false)) {
            if (!scan.find(heap, 0, 0)) {
                return heap.retain(text);
            }
            TextBuffer out = new TextBuffer(heap);
            out.reserve(length);
            int copied = 0;
            do {
                out.addString(text, copied, scan.bounds[0]);
                out.addString(replacement);
                copied = scan.bounds[1];
            } while (scan.findInRest(heap, length));
            out.addString(text, copied, length);
            return out.string();
        }
    }

    @Builtin(
            name = "_regex_substitute",
            doc = "`text` with a template filled in for every match.",
            effect = READS,
            pure = true,
            mismatch = "substitute: text, pattern and template must be strings")
    static long substitute(
            Caller caller, @Param(STRING) long text, @Param(STRING) long pattern, @Param(STRING) long template) {
        Heap heap = caller.heap();
        CompiledPattern compiled = PatternCache.compile(caller, "substitute", pattern);
        Template filling = new Template(heap, Strings.bytes(template), compiled.groups);
        try (Scan scan = compiled.scan(caller, text, filling.usesGroups)) {
            TextBuffer out = new TextBuffer(heap);
            int copied = 0;
            for (boolean found = scan.find(heap, 0, 0); found; found = scan.findNext(heap)) {
                out.addString(text, copied, scan.bounds[0]);
                filling.addTo(out, text, scan.bounds);
                copied = scan.bounds[1];
            }
            out.addString(text, copied, Strings.length(text));
            return out.string();
        }
    }

    @Builtin(
            name = "_regex_find_all",
            doc = "A list of each match and its groups.",
            effect = READS,
            pure = true,
            mismatch = "find_all: text and pattern must be strings")
    static long findAll(Caller caller, @Param(STRING) long text, @Param(STRING) long pattern) {
        Heap heap = caller.heap();
        try (Scan scan = PatternCache.compile(caller, "find_all", pattern).scan(caller, text, true)) {
            long matches = Numbers.heldList(caller, 4);
            for (boolean found = scan.find(heap, 0, 0); found; found = scan.findNext(heap)) {
                Sizes.requireRoom(heap, 0);
                scan.addGroups(heap, Numbers.addRow(heap, matches, scan.bounds.length / 2));
            }
            return heap.retain(matches);
        }
    }
}
