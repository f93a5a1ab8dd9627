package org.eigenscript.builtins.regex;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;

/** The backtracker finds the same matches as RE2/J, on patterns that both can take. */
class EnginesAgreeTest {
    private static final List<String> BYTES = List.of("a", "b", ".", "[ab]", "[^a]", " ", "\\w", "\u00e9");
    private static final List<String> ASSERTIONS = List.of("^", "$", "\\b", "\\B");
    private static final List<String> REPEATS = List.of("*", "+", "?", "{2}", "{0,2}", "{2,}");

    private final Random random = new Random(1);

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pattern(int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 10)) {
            case 0, 1, 2 -> any(BYTES);
            case 3 -> any(ASSERTIONS);
            case 4, 5, 6 -> pattern(depth - 1) + pattern(depth - 1);
            case 7 -> pattern(depth - 1) + "|" + pattern(depth - 1);
            default -> "(" + pattern(depth - 1) + ")" + any(REPEATS);
        };
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(8); left > 0; left--) {
            text.append(any(List.of("a", "a", "b", " ", "\n", "\u00e9")));
        }
        return text.toString();
    }

    @Test
    void onRandomPatternsFromEveryPosition() {
        int matches = 0;
        for (int round = 0; round < 3000; round++) {
            String pattern = pattern(4);
            String text = text();
            PatternParser parser = new PatternParser("test", pattern);
            Node tree = parser.choice();
            Regex.Search linear = new LinearRegex(tree).search(text, false, null);
            Regex.Search backtracking = new BacktrackingRegex(tree, parser.groups()).search(text, false, null);
            for (int from = 0; from <= text.length(); from++) {
                int[] expected = linear.find(from);
                assertArrayEquals(expected, backtracking.find(from), pattern + " on '" + text + "' from " + from);
                matches += expected == null ? 0 : 1;
            }
        }
        assertTrue(matches > 1000, "too few patterns match for the comparison to mean much");
    }

    @Test
    void theBuiltinsFindWhatRe2jDoes() {
        StringBuilder script = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int round = 0; round < 6000; round++) {
            String pattern = pattern(4);
            String text = text().replace("\n", "-");
            script.append(
                    "print of (json_encode of [[m != null and (len of m), m == null] for m in regex_match of [\"%s\", \"%s\"]])\n"
                            .formatted(text, pattern.replace("\\", "\\\\")));
            int[] bounds = new LinearRegex(new PatternParser("test", pattern).choice())
                    .search(text, true, null)
                    .find(0);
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
