package org.eigenscript.jit.fuzzing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes a program aimed at the builtins and observer steps that machine code does for itself. Each function warms up on
 * ordinary arguments, and then meets ones at the edges and ones of the wrong type.
 */
public final class LibraryGenerator {
    /** A capital letter stands for a term: String, Index, Number, List, Dict, Buffer, Writer, or any Value. */
    private static final String TERMS = """
            S + S|S + S + S|S == S|S != S|S < S|S >= S|S[I]|S[I:I]|S[I:]|S[:I]|len of S|ord of S|chr of I|char_at of [S, I]\
            |substr of [S, I, I]|substr of [S, I, 1]|index_of of [S, S]|contains of [S, S]|starts_with of [S, S]\
            |ends_with of [S, S]|str_upper of S|trim of S|split of [S, S]|join of [L, S]|num of S|num of V|str of N|str of I\
            |str of V|f"{i}"|f"{s}{x}:{v}"|f"<{t}{j}>"|S + (str of I)|type of V|(type of V) == "num"|V == V|V == 1|V != 0|V == true|[V] == [V]|V != null|not V\
            |len of V|V and V|V or V|V[I]|L[I]|L[I:I]|L + L|L == L|len of L|get_at of [L, I]|list_index_of of [L, V]\
            |list_contains of [L, V]|list_slice of [L, I, I]|[V, V, N]|[e for e in L if e]|[e for e in range of (I % 9)]\
            |{"a": V, "b": N}|{S: V}|D[S]|D.a|has_key of [D, S]|len of D|keys of D|values of D|B[I]|buf_get of [B, I]\
            |buf_len of B|text_builder_to_string of W|text_builder_part_count of W|min of [N, N]|max of [N, N]\
            |min of [I, N, I]|max of [I, I]|abs of N|floor of N|ceil of N|round of N|sqrt of N|pow of [N, I]|pow of [N, 2]\
            |sin of N|cos of N|exp of N|log of N|atan2 of [N, N]|N % N|I % I|N / N|floor of (I / I)|bit_and of [I, N]\
            |bit_or of [N, I]|bit_xor of [N, N]|bit_not of N|bit_shl of [N, I]|bit_shr of [N, I]""";

    private static final String STATEMENTS = """
            s is s + S|s += S|t is S + t|s is s + (chr of I)|append of [l, V]|append of [l, S + S]|l[I] is V|set_at of [l, I, V]\
            |list_truncate of [l, I]|list_remove_at of [l, I]|list_remove_at of [l, (len of l) - 1]|list_insert_at of [l, I, V]\
            |d[S] is V|d.c is V|d.a += N|dict_set of [d, S, V]|dict_remove of [d, S]|b[I] is N|buf_set of [b, I, N]\
            |text_builder_append of [w, S]|text_builder_append of [w, V]|text_builder_clear of w|assert of [V, S]|assert of I\
            |[s, t] is [t, s]|[x, v] is L|i += 1|v is L[I]|v is D[S]""";

    private static final String STEPS = """
            o is o * 0.5|o is o + N|o is 0 - o|o is (o + 2 / o) / 2|o is o * o|o is o|o is N|o is V|o += 1e-9|o is 1 - o\
            |o is o * 0.01 + 1|o is S""";

    private static final String READINGS = """
            report of o|observe of o|converged of o|stable of o|improving of o|oscillating of o|diverging of o|equilibrium of o\
            |converged|stable|oscillating|what is o|when is o|where is o|why is o|how is o|prev of o""";

    /** The parameters that can stand for each letter, its ordinary values, and its odd ones. */
    private record Sort(List<String> names, List<String> usual, List<String> odd) {
        Sort(String names, String usual, String odd) {
            this(split(names), split(usual), split(odd));
        }
    }

    private static final Map<Character, Sort> SORTS = Map.of(
            'S',
            new Sort(
                    "s|t",
                    "\"a\"|\"b\"|\"ab\"|\"abcab\"|\"17\"|\"hello, world\"",
                    "\"\"|\" 12 \"|\"-0\"|\"007\"|\"1e3\"|\"0x1f\"|\"-\"|\"9007199254740993\"|\"abcdefgh\"|\"abcdefghi\""
                            + "|((chr of 200) + \"a\")|(\"a\" + \"b\")|\"" + "ab".repeat(40) + "c\"|\""
                            + "xyz".repeat(90)
                            + "\""),
            'I',
            new Sort("i|j", "0|1|1|2|3", "(-1)|(-2)|(-99)|4|5|8|97|255|256|0.5|(0 * (-1))|2147483648|4294967297|1e18|true|false"),
            'N',
            new Sort("x|y", "1|2|0.25|7|100|(-3)|1.5", "0|(0 * (-1))|(-0.5)|2.5|1e15|1e21|1e-7|1e308|(-1e308)|5e-324|true|false"),
            'L',
            new Sort("l", "[1, 2, 3, 4]|[\"a\", \"b\", 2, [0]]|kept", "[]|[null]|[5, 6]|(range of 40)"),
            'D',
            new Sort(
                    "d",
                    "{\"a\": 1, \"b\": 2}|table",
                    "{}|{\"b\": [1], \"a\": 2}|{\"a\": \"z\", \"ab\": 0, \"17\": 1}"),
            'B',
            new Sort("b", "(buffer of 4)", "(buffer of 0)|(buffer of 300)"),
            'W',
            new Sort("w", "writer", "(text_builder_new of null)"),
            'V',
            new Sort("v|x|s", "0|1|\"a\"|null|[1]|true|false", "\"\"|[]|{}|{\"a\": 1}|2.5|len|(\"b\" + \"c\")"));

    private static final List<String> PARAMETERS = split("s|t|i|j|x|y|l|d|b|w|v");
    private static final String SORTS_OF_PARAMETERS = "SSIINNLDBWV";
    private static final int CALM_CALLS = 5;
    private static final int CALLS = 20;

    private final Dice dice;
    private final StringBuilder text = new StringBuilder();

    private LibraryGenerator(long seed) {
        dice = new Dice(seed);
    }

    private static List<String> split(String choices) {
        return List.of(choices.split("\\|", -1));
    }

    public static String generate(long seed) {
        LibraryGenerator generator = new LibraryGenerator(seed);
        for (int i = 0; i < 3; i++) {
            generator.probe("probe" + i);
        }
        return generator.text.toString();
    }

    private void probe(String name) {
        boolean observes = dice.percent(25);
        line(0, "define " + name + "(" + String.join(", ", PARAMETERS) + ") as:");
        line(1, "seen is []");
        line(1, "o is x");
        line(1, "for pass in range of " + (observes ? dice.of("6", "14", "30") : dice.of("1", "3")) + ":");
        for (int left = dice.between(1, 4); left > 0; left--) {
            if (observes) {
                line(2, expand(STEPS));
                line(
                        2,
                        dice.percent(60)
                                ? "append of [seen, (" + expand(READINGS) + ")]"
                                : "if (" + expand(READINGS) + ") == 1:\n            append of [seen, pass]");
            } else if (dice.percent(35)) {
                line(2, expand(STATEMENTS));
            } else {
                line(
                        2,
                        dice.of("append of [seen, (%)]", "append of [seen, (%)]", "v is (%)", "seen is [(%)]")
                                .replace("%", expand(TERMS)));
            }
        }
        line(1, "return " + dice.of("seen", "[seen, s, t, v]", "[seen, l, d, b[0:2], text_builder_to_string of w]"));

        line(0, "kept is [1, \"k\", 3, 4]");
        line(0, "table is {\"a\": 1}");
        line(0, "writer is text_builder_new of null");
        line(0, "for c in [" + String.join(", ", calls()) + "]:");
        line(1, "try:");
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < PARAMETERS.size(); i++) {
            arguments.add("c[" + i + "]");
        }
        line(2, "print of (" + name + " of " + arguments + ")");
        line(1, "catch error:");
        line(2, "print of error");
        if (observes && dice.percent(20)) {
            line(0, "set_observer_thresholds of [0.01, 0.1, 0.5]");
        }
    }

    private List<String> calls() {
        List<String> calls = new ArrayList<>();
        for (int call = 0; call < CALLS; call++) {
            List<String> arguments = new ArrayList<>();
            for (int i = 0; i < SORTS_OF_PARAMETERS.length(); i++) {
                boolean isCalm = call < CALM_CALLS || dice.percent(70);
                Sort sort = SORTS.get(!isCalm && dice.percent(8) ? 'V' : SORTS_OF_PARAMETERS.charAt(i));
                arguments.add(dice.of(isCalm ? sort.usual() : sort.odd()));
            }
            calls.add(arguments.toString());
        }
        return calls;
    }

    /** One of some templates, with mostly parameters for its letters, and otherwise constants. */
    private String expand(String templates) {
        StringBuilder term = new StringBuilder();
        for (char letter : dice.of(split(templates)).toCharArray()) {
            Sort sort = SORTS.get(letter);
            if (sort == null) {
                term.append(letter);
            } else if (dice.percent(75)) {
                term.append(dice.of(sort.names()));
            } else {
                term.append('(')
                        .append(dice.of(dice.percent(70) ? sort.usual() : sort.odd()))
                        .append(')');
            }
        }
        return term.toString();
    }

    private void line(int indent, String line) {
        text.append("    ".repeat(indent)).append(line).append('\n');
    }
}
