package org.eigenscript.jit.fuzzing;

import java.util.ArrayList;
import java.util.List;

/**
 * Writes a program that passes data through joins, channels, tasks and shared arguments, changes it afterwards, and has
 * several threads read it at once. What it prints does not depend on how the threads interleave.
 */
public final class ThreadGenerator {
    private static final String PRELUDE = """
            import gc
            define digest(v, depth) as:
                local kind is type of v
                local total is len of kind
                if kind == "num":
                    return v
                if kind == "str":
                    return len of v
                if kind == "fn" and depth > 0:
                    return digest of [v of null, depth - 1]
                if kind == "list" and depth > 0:
                    for item in v:
                        total is (total * 3 + (digest of [item, depth - 1])) % 1000003
                if kind == "dict" and depth > 0:
                    for key in keys of v:
                        total is (total * 5 + (len of key) + (digest of [v[key], depth - 1])) % 1000003
                return total
            define reader(v, passes) as:
                local total is 0
                for pass in range of passes:
                    total += digest of [v, 3]
                return total
            define put(v, n, item) as:
                if (type of v) == "list":
                    append of [v, item]
                else:
                    v[f"key{n}"] is item
            define drop(v, n) as:
                if (type of v) == "dict":
                    dict_remove of [v, f"key{n}"]
                elif (len of v) > 0:
                    list_remove_at of [v, n % (len of v)]
            define churn(v, passes) as:
                for n in range of passes:
                    put of [v, n, [f"item {n}"]]
                    drop of [v, max of [0, n - 3]]
            define mark(v, item) as:
                if (type of v) == "dict":
                    v.mark is item
                    v.count is len of v
                elif (len of v) > 0:
                    v[0] is item
            define table(n) as:
                local d is {}
                for k in range of n:
                    d[f"key{k}"] is [k, f"value {k}"]
                return d
            define ring(n) as:
                local first is {"n": n}
                first.next is [first, {"back": first}]
                return first
            define keeper(v) as:
                return () => v
            define relay(pipe, back) as:
                send of [back, recv of pipe]
            define through(v) as:
                local pipe is channel of null
                local back is channel of null
                local worker is spawn of [relay, pipe, back]
                send of [pipe, v]
                local received is recv of back
                thread_join of worker
                return received
            define waited(v) as:
                local pipe is channel of null
                send of [pipe, v]
                return thread_join of (spawn of [(c) => recv of c, pipe])
            define echoed(v) as:
                local pipe is channel of null
                send of [pipe, {"reply": pipe, "body": v}]
                send of [pipe, v]
                return (recv of pipe).body
            define thrown(v) as:
                try:
                    thread_join of (spawn of [(x) => throw of x, {"body": v}])
                catch e:
                    return e.body
            define racer(cache, names, offset, passes) as:
                local wrong is 0
                for n in range of passes:
                    local name is names[(n + offset) % (len of names)]
                    local found is cache[name]
                    wrong += found != null and found[0] != name
                    if (n + offset) % 3 == 0:
                        dict_remove of [cache, name]
                    else:
                        cache[name] is [name]
                return wrong
            define race(size, passes) as:
                local cache is {}
                local names is [f"name{k}" for k in range of size]
                local other is spawn of [racer, cache, names, 1, passes]
                return (racer of [cache, names, 0, passes]) + (thread_join of other)
            """;

    /** In these, V stands for a variable, W for another, N for a small number, P for passes, and C and I for the lists below. */
    private static final String[] CONTAINERS = {
        "{}",
        "[]",
        "{\"a\": I, \"b\": I}",
        "[I, I, I]",
        "{f\"key{N}\": I}",
        "(table of N)",
        "(table of 140)",
        "(ring of N)"
    };

    private static final String[] ITEMS = {
        "N",
        "null",
        "\"text\"",
        "f\"made {N}\"",
        "[N]",
        "{\"x\": N}",
        "(keeper of (table of 2))",
        "(buffer of N)",
        "(channel of null)",
        "(text_builder_new of null)",
        "W",
        "W"
    };

    private static final String[] STEPS = {
        "V is C",
        "V is thread_join of (spawn of (() => C))",
        "V is thread_join of (spawn of [(x) => x, V])",
        "V is through of V",
        "V is waited of V",
        "V is echoed of V",
        "V is thrown of V",
        "V is task_join of (task_spawn of [(x) => x, V])",
        "V is thread_join of (spawn of [(x) => task_join of (task_spawn of [through, x]), V])",
        "put of [V, N, I]",
        "put of [V, N + 200, I]",
        "drop of [V, N]",
        "mark of [V, I]",
        "churn of [V, P]",
        "thread_join of (spawn of [put, V, N, I])",
        "thread_join of (spawn of [churn, V, P])",
        "thread_join of (spawn of [mark, V, I])",
        "print of [thread_join of r for r in [spawn of [reader, V, N] for k in range of 2]]",
        "print of (reader of [V, 3])",
        "print of (race of [N + 1, P * 20])",
        "spawn of [table, N]",
        "gc.collect of null"
    };

    private static final int[] WEIGHTS = {2, 2, 2, 3, 2, 2, 1, 1, 1, 4, 3, 2, 2, 2, 2, 1, 1, 4, 2, 1, 1, 3};
    private static final int VARIABLES = 3;

    private final Dice dice;

    private ThreadGenerator(long seed) {
        dice = new Dice(seed);
    }

    public static String generate(long seed) {
        return new ThreadGenerator(seed).program();
    }

    private String program() {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < VARIABLES; i++) {
            lines.add("v" + i + " is table of " + i);
        }
        // With a thread that only waits, no join goes back to plain counts.
        int count = dice.between(8, 24);
        int idleFrom = dice.percent(70) ? dice.below(4) : count;
        for (int i = 0; i < count; i++) {
            if (i == idleFrom) {
                lines.add("gate is channel of null");
                lines.add("spawn of [(c) => recv of c, gate]");
            }
            lines.add(expand(STEPS[dice.weighted(WEIGHTS)], "v" + dice.below(VARIABLES)));
        }
        lines.add("gc.collect of null");
        lines.add("print of [reader of [v, 3] for v in [v0, v1, v2]]");
        return dice.percent(30)
                ? PRELUDE + String.join("\n", lines) + "\n"
                : PRELUDE + "define main() as:\n    " + String.join("\n    ", lines) + "\nmain of null\n";
    }

    private String expand(String pattern, String variable) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char letter = pattern.charAt(i);
            text.append(
                    switch (letter) {
                        case 'V' -> variable;
                        case 'W' -> "v" + dice.below(VARIABLES);
                        case 'N' -> Integer.toString(dice.below(10));
                        case 'P' -> dice.of("4", "20", "60");
                        case 'C' -> expand(dice.of(CONTAINERS), variable);
                        case 'I' -> expand(dice.of(ITEMS), variable);
                        default -> String.valueOf(letter);
                    });
        }
        return text.toString();
    }
}
