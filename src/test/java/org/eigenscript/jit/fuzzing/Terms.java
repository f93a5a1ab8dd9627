package org.eigenscript.jit.fuzzing;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the expressions of a generated program. Each is parenthesised, and takes a bounded time. */
final class Terms {
    static final int ITEMS = 4;
    static final List<String> OPERATORS = List.of("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "//", "**");

    private static final List<String> EDGES = List.of(
            "2147483647",
            "2147483648",
            "(-2147483648)",
            "(-2147483649)",
            "4294967295",
            "4294967296",
            "1073741824",
            "9007199254740991",
            "9007199254740992",
            "(-9007199254740992)",
            "4503599627370497",
            "94906267",
            "9223372036854775808",
            "(0 * (-1))",
            "0",
            "(-1)",
            "0.5",
            "(-2.5)",
            "0.1",
            "1_000_003",
            "1e308",
            "(-1e308)",
            "9e307",
            "1e154",
            "1e30",
            "2e102",
            "2e30",
            "1e-308",
            "5e-324",
            "1e-200",
            "31",
            "32",
            "53",
            "62",
            "63",
            "64",
            "true",
            "false");

    private final Dice dice;
    private final int edgePercent;
    private final int boolPercent;
    private final int[] numberKinds;
    private final int[] operators;

    Terms(Dice dice) {
        this.dice = dice;
        edgePercent = dice.of(List.of(0, 0, 3, 10, 30));
        boolPercent = dice.of(List.of(0, 5, 25));
        numberKinds = dice.skewed(14, 2, 3, 3, 2, 3, 2, 2, 3, 1, 1, 2);
        operators = dice.skewed(5, 4, 3, 1, 2, 2, 1, 1, 1, 1, 2, 1);
    }

    String edge() {
        return dice.of(EDGES);
    }

    String literal() {
        if (dice.percent(boolPercent)) {
            return dice.of("true", "false");
        }
        return dice.percent(edgePercent) ? edge() : dice.percent(15) ? "(-" + dice.between(1, 9) + ")" : small();
    }

    private String small() {
        return Integer.toString(dice.below(10));
    }

    String counter(Names names) {
        return names.counters.isEmpty()
                ? small()
                : dice.percent(50) ? names.counters.getLast() : dice.of(names.counters);
    }

    String number(Names names, int depth) {
        if (depth <= 0) {
            return dice.percent(25) ? literal() : dice.percent(35) ? counter(names) : dice.of(names.numbers);
        }
        Supplier<String> inner = () -> number(names, depth - dice.between(1, 2));
        return "("
                + switch (dice.weighted(numberKinds)) {
                    case 0 -> binary(inner.get(), inner.get());
                    case 1 -> dice.of("-", "-", "~", "not ") + inner.get();
                    case 2 -> item(names);
                    case 3 -> field(names);
                    case 4 -> condition(names, depth - 1);
                    case 5 -> dice.of("floor", "ceil", "abs", "abs", "sqrt", "round") + " of " + inner.get();
                    case 6 -> "len of " + dice.of(dice.of(List.of(names.lists, names.strings, names.records)));
                    case 7 -> inner.get() + dice.of(" and ", " or ") + inner.get();
                    case 8 -> call(names, inner);
                    case 9 -> "ord of " + string(names, 1);
                    case 11 -> inner.get() + " if " + condition(names, 0) + " else " + inner.get();
                    default -> "weigh of " + dice.of(names.mixed);
                }
                + ")";
    }

    private String binary(String left, String right) {
        String operator = OPERATORS.get(dice.weighted(operators));
        if ((operator.startsWith("/") || operator.equals("%")) && dice.percent(90)) {
            right = dice.percent(50) ? dice.of("2", "3", "8", "(-4)", "1000003", "4294967296") : "(" + right + " or 7)";
        }
        if (operator.equals("**") && dice.percent(80)) {
            right = dice.of("2", "2", "2", "3", "(-1)");
        }
        return left + " " + operator + " " + right;
    }

    private String call(Names names, Supplier<String> argument) {
        return switch (dice.below(9)) {
            case 0 -> "dispatch of [table, " + counter(names) + " % 3, " + argument.get() + "]";
            case 1 -> "optional of " + argument.get();
            case 2 -> "optional of [" + argument.get() + ", " + argument.get() + "]";
            case 3 -> "packed of [" + argument.get() + ", " + argument.get() + "]";
            case 4 -> "descend of [" + counter(names) + " % 5, " + argument.get() + "]";
            case 5, 6 -> "picky of [" + argument.get() + ", " + counter(names) + "]";
            default -> dice.of(names.functions) + " of " + argument.get();
        };
    }

    String item(Names names) {
        return dice.of(dice.percent(65) ? names.lists : names.buffers) + "[" + index(names) + "]";
    }

    String field(Names names) {
        return dice.of(names.records) + dice.of(".x", ".y", ".x", "[\"y\"]", "[axes[" + counter(names) + " % 2]]");
    }

    String index(Names names) {
        return switch (dice.below(12)) {
            case 0, 1, 2 -> Integer.toString(dice.between(-1, ITEMS - 1));
            case 3, 4 -> number(names, 1) + " & 3";
            case 5 -> "floor of (" + number(names, 1) + " % 4)";
            case 6 -> counter(names) + dice.of(" % 4 - 2", " % 4 - 2", " >> 2");
            default -> counter(names) + " % 4";
        };
    }

    String condition(Names names, int depth) {
        return "("
                + switch (dice.below(depth > 0 ? 12 : 10)) {
                    case 0, 1, 2 ->
                        number(names, depth)
                                + dice.of(" < ", " <= ", " > ", " >= ", " == ", " != ")
                                + number(names, depth);
                    case 3, 4 -> counter(names) + " % " + dice.between(2, 4) + " == 0";
                    case 5 -> late(names);
                    case 6 -> string(names, depth) + dice.of(" == ", " != ", " == ", " < ") + string(names, 0);
                    case 7 -> dice.of(names.mixed) + dice.of(" == ", " != ") + scalar(names);
                    case 8 -> "not " + dice.of(names.mixed);
                    case 9 -> membership(names);
                    default -> condition(names, depth - 1) + dice.of(" and ", " or ") + condition(names, depth - 1);
                }
                + ")";
    }

    private String membership(Names names) {
        String in = dice.of(" in ", " not in ");
        return switch (dice.below(6)) {
            case 0 -> "has_key of [" + dice.of(names.records) + ", " + key(names) + "]";
            case 1 -> string(names, 0) + in + string(names, 0);
            case 2 -> number(names, 0) + in + dice.of(dice.of(names.lists), dice.of(names.buffers));
            case 3 -> dice.of(names.all()) + in + "[0, 1, \"ab\", null]";
            default -> key(names) + in + dice.of(names.records);
        };
    }

    /** What follows the {@code for} of a short loop over a dict, a string or pairs. Adds its variables to {@code inner}. */
    String loopHeader(Names names, Names inner, String stem) {
        String key = stem + "k";
        String value = stem + "v";
        inner.strings.add(key);
        if (dice.percent(40)) {
            return key + " in "
                    + dice.of(dice.of(names.records), "(" + string(names, 0) + " + \"abcd\")[0:4]", "\"a\\u{e9}b\"");
        }
        inner.mixed.add(value);
        String pairs = "[[\"x\", " + anything(names) + "], [" + string(names, 0) + ", " + number(names, 1) + "]]";
        return dice.percent(30)
                ? "[" + key + ", " + value + "] in " + pairs
                : key + ", " + value + " in (" + dice.of(names.records) + " if " + condition(names, 0) + " else "
                        + pairs + ")";
    }

    /** A condition that first holds after the code around it has been compiled. */
    String late(Names names) {
        return "(" + counter(names) + dice.of(" == ", " == ", " > ") + dice.between(3, 11) + ")";
    }

    private String scalar(Names names) {
        return dice.of("null", "null", string(names, 0), number(names, 0), dice.of(names.functions));
    }

    String key(Names names) {
        return dice.of("\"z\"", "\"link\"", "\"extra\"", "f\"k{" + counter(names) + " % 5}\"");
    }

    String string(Names names, int depth) {
        if (depth <= 0) {
            return dice.percent(70) ? dice.of(names.strings) : dice.of("\"a\"", "\"ab\"", "\"abab\"", "\"x\"", "\"\"");
        }
        return "("
                + switch (dice.below(8)) {
                    case 0 -> string(names, 0) + " + " + string(names, depth - 1);
                    case 1 -> "f\"<{" + dice.of(names.numbers) + "}>\"";
                    case 2 -> "char_at of [" + string(names, 0) + ", " + index(names) + "]";
                    case 3 -> "\"abxy\"[" + index(names) + "]";
                    case 4 -> "type of " + dice.of(names.mixed);
                    case 5 ->
                        "f\"{" + dice.of(names.numbers) + ":"
                                + dice.of(">6", "+.2e", "08.3g", "<{" + counter(names) + " % 9}") + "}\"";
                    case 6 -> dice.of("\"-\"", "r\"\\d\"") + " * (" + counter(names) + " % 4)";
                    default -> string(names, 0);
                }
                + ")";
    }

    String list(Names names) {
        return switch (dice.below(8)) {
            case 0 -> dice.of(names.lists);
            case 3 -> "(" + dice.of(names.lists) + "[0:2] + [" + number(names, 1) + "] * 2)";
            case 4 ->
                "[" + number(names.withCounter("each").withCounter("part"), 1)
                        + " for each in range of 3 for part in [each, 1] if each]";
            case 1 -> "[" + number(names.withCounter("each"), 2) + " for each in range of " + dice.between(4, 6) + "]";
            case 2 -> dice.of(names.lists) + "[0:4]";
            default -> "[" + several(dice.percent(95) ? ITEMS : 30, () -> number(names, 1)) + "]";
        };
    }

    String record(Names names) {
        String x = "\"x\": " + number(names, 1);
        String y = "\"y\": " + number(names, 1);
        String link = "\"link\": " + dice.of(dice.of(names.mixed), dice.of(names.records), "null");
        return switch (dice.below(8)) {
            case 0, 1 -> dice.of(names.records);
            case 2 -> "{" + y + ", " + x + "}";
            case 5 -> "{axis: " + number(names, 1) + " for axis in axes}";
            case 3 -> "{" + link + ", " + x + ", " + y + "}";
            case 4 -> "(build of [" + number(names, 1) + ", " + dice.of(names.mixed) + "])";
            default -> "{" + x + ", " + y + ", " + link + "}";
        };
    }

    String function(Names names) {
        return switch (dice.below(6)) {
            case 0 -> dice.of("abs", "floor", "twice", "optional");
            case 1 -> "(adder of " + number(names, 1) + ")";
            case 2 -> "(tally of " + number(names, 0) + ")";
            case 3 -> dice.of(names.functions);
            default -> "((v) => " + binary("v", number(names, 0)) + ")";
        };
    }

    String anything(Names names) {
        return switch (dice.below(14)) {
            case 0, 1 -> number(names, 1);
            case 2 -> dice.of("null", "[]", "{}", "\"\"", "len", "0");
            case 3 -> "(f\"s{" + counter(names) + "}\")";
            case 4 -> list(names);
            case 5 -> record(names);
            case 6, 7 -> dice.of(names.all());
            case 8 -> dice.of(names.records) + ".link";
            case 9 -> "[" + several(2, () -> dice.of(names.mixed)) + "]";
            case 10 -> "(choose of [" + condition(names, 0) + ", " + several(2, () -> dice.of(names.all())) + "])";
            case 11 -> "(" + dice.of(names.mixed) + dice.of(" and ", " or ") + dice.of(names.all()) + ")";
            case 12 -> "(exchange of [" + dice.of(names.records) + ", " + dice.of(names.all()) + "])";
            default -> "shelf[" + index(names) + "]";
        };
    }

    private static String several(int count, Supplier<String> term) {
        return Stream.generate(term).limit(count).collect(Collectors.joining(", "));
    }
}
