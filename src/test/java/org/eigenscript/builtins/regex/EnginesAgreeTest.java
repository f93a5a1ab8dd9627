package org.eigenscript.builtins.regex;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.gc.CycleCollector;
import org.eigenscript.jit.Targets;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;

/** The backtracker and the automaton find the same matches as RE2/J, on patterns that all can take. */
class EnginesAgreeTest {
    private static final List<String> BYTES = List.of("a", "b", ".", "[ab]", "[^a]", " ", "\\w", "\u00e9");
    private static final List<String> ASSERTIONS = List.of("^", "$", "\\b", "\\B");
    private static final List<String> REPEATS =
            List.of("*", "+", "?", "{2}", "{0,2}", "{2,}", "+?", "*?", "??", "{1,3}?");

    private final Random random = new Random(1);

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pattern(int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 11)) {
            case 0, 1, 2 -> any(BYTES);
            case 3 -> any(ASSERTIONS);
            case 4, 5, 6 -> pattern(depth - 1) + pattern(depth - 1);
            case 7 -> pattern(depth - 1) + "|" + pattern(depth - 1);
            case 8 -> "(?:" + pattern(depth - 1) + ")" + any(REPEATS);
            default -> "(" + pattern(depth - 1) + ")" + any(REPEATS);
        };
    }

    /** One that RE2/J takes. */
    private String linearPattern() {
        String pattern = pattern(4);
        return LinearRegex.accepts(new PatternParser("test", pattern).choice()) ? pattern : linearPattern();
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(random.nextInt(8) == 0 ? 100 : 8); left > 0; left--) {
            text.append(any(List.of("a", "a", "b", " ", "\n", "\u00e9")));
        }
        return text.toString();
    }

    @Test
    void onRandomPatternsFromEveryPosition() {
        try (Space space = new Space(new HeapOptions(1 << 26, false, false), CycleCollector::new)) {
            space.offerKernels(Targets::kernels, true);
            Heap heap = new Heap(space);
            int matches = 0;
            for (int round = 0; round < 3000; round++) {
                matches += compare(heap, linearPattern(), text());
            }
            assertTrue(matches > 1000, "too few patterns match for the comparison to mean much");
        }
    }

    private int compare(Heap heap, String pattern, String text) {
        PatternParser parser = new PatternParser("test", pattern);
        Node tree = parser.choice();
        LinearRegex.Search linear = new LinearRegex(tree).search(text, false, null);
        Program program = new Program(tree, parser.groups());
        long string = heap.hold(Strings.of(heap, text));
        Backtracker backtracker = new Backtracker(program);
        backtracker.read(string);
        Automaton automaton = new Automaton(program);
        int matches = 0;
        for (int from = 0; from <= text.length(); from++) {
            int origin = random.nextBoolean() ? 0 : from;
            int[] expected = linear.find(origin, from);
            String where = pattern + " on '" + text + "' from " + origin + " and " + from;
            assertArrayEquals(
                    expected,
                    backtracker.find(heap, origin, from) ? Arrays.copyOf(backtracker.bounds, 2) : null,
                    where);
            int start = automaton.find(heap, Strings.data(string), text.length(), origin, from);
            assertArrayEquals(expected, start == Automaton.NO_MATCH ? null : new int[] {start, automaton.end}, where);
            matches += expected == null ? 0 : 1;
        }
        return matches;
    }

    @Test
    void theBuiltinsFindWhatRe2jDoes() {
        StringBuilder script = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int round = 0; round < 6000; round++) {
            String pattern = linearPattern();
            String text = text().replace("\n", "-");
            script.append(
                    "print of (json_encode of [[m != null and (len of m), m == null] for m in regex_match of [\"%s\", \"%s\"]])\n"
                            .formatted(text, pattern.replace("\\", "\\\\")));
            int[] bounds = new LinearRegex(new PatternParser("test", pattern).choice())
                    .search(text, true, null)
                    .find(0, 0);
            StringJoiner groups = new StringJoiner(",", "[", "]");
            for (int i = 0; bounds != null && i < bounds.length; i += 2) {
                groups.add(bounds[i] < 0 ? "[false,true]" : "[" + (bounds[i + 1] - bounds[i]) + ",false]");
            }
            expected.add(pattern + " on '" + text + "': " + groups);
        }
        List<String> found = Scripts.run(script.toString()).stdout().lines().toList();
        for (int i = 0; i < expected.size(); i++) {
            String wanted = expected.get(i);
            assertEquals(wanted, wanted.substring(0, wanted.lastIndexOf(' ') + 1) + found.get(i));
        }
    }
}
