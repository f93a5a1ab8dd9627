package org.eigenscript.jit.opt;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.Map;
import java.util.function.Function;
import org.eigenscript.jit.WarmFunction;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.GraphText;
import org.eigenscript.jit.opt.Optimizer.Step;

/** Checks one step of the optimiser on a script's function {@code f}, after the steps that come before it. */
final class Passes {
    private Passes() {}

    /** In the diff, a line of the graph starts with "- " if the step removes it, "+ " if it adds it, and otherwise with two spaces. */
    static void assertChanges(Step step, String script, String diff) {
        String before = side(diff, '+');
        String after = side(diff, '-');
        assertNotEquals(before, after, "the test would pass if the step did nothing");
        check(step, script, WarmFunction::graph, before, after);
    }

    static void assertLeavesAlone(Step step, String script, String graph) {
        assertLeavesAlone(step, WarmFunction::graph, script, graph);
    }

    static void assertLeavesAlone(Step step, Function<WarmFunction, Graph> builder, String script, String graph) {
        check(step, script, builder, graph, graph);
    }

    private static String side(String diff, char other) {
        return diff.lines()
                .filter(line -> line.charAt(0) != other)
                .map(line -> line.substring(2) + "\n")
                .collect(joining());
    }

    private static void check(
            Step step, String script, Function<WarmFunction, Graph> builder, String before, String after) {
        try (WarmFunction function = new WarmFunction("f", script, Map.of())) {
            Graph graph = builder.apply(function);
            for (Step earlier : Step.values()) {
                if (earlier.compareTo(step) < 0) {
                    earlier.run(graph);
                }
            }
            GraphText text = new GraphText(graph);
            assertEquals(before, text.print(), "before " + step);
            step.run(graph);
            assertEquals(after, text.print(), "after " + step);
        }
    }
}
