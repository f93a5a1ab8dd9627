package org.eigenscript.jit.fuzzing;

import java.util.ArrayList;
import java.util.List;

/**
 * Writes a program of arithmetic alone, aimed at range analysis and the choice between integers and doubles. Each function
 * warms up on one class of numbers and then meets others, and every result is printed exactly.
 */
public final class KernelGenerator {
    private static final List<List<String>> CLASSES = List.of(
            List.of("1", "2", "3", "5", "7"),
            List.of("0", "1", "-1", "4", "-6", "9"),
            List.of("33", "40", "45", "47"),
            List.of("46341", "65536", "94906265", "1073741823", "2147483647"),
            List.of("2147483648", "-2147483649", "4294967296", "1099511627777"),
            List.of("4503599627370497", "9007199254740991", "-9007199254740992", "1152921504606846976"),
            List.of("0.5", "-2.25", "3", "1e-3"),
            List.of("1e29", "1e150", "1e308", "-1e308", "1e-200"),
 List.of("true", "false"),
 List.of("true", "false", "0", "1", "2"));

    private static final int CALM_CALLS = 8;
    private static final int CALLS = 30;

    private final Dice dice;
    private final Terms terms;
    private final int[] operators;
    private final StringBuilder text = new StringBuilder("cells is buffer of 4\n");
    /** Expressions come back, so that equal nodes meet with different feedback. */
    private final List<String> written = new ArrayList<>();

    private KernelGenerator(long seed) {
        dice = new Dice(seed);
        terms = new Terms(dice);
        operators = dice.skewed(4, 3, 3, 1, 2, 2, 1, 1, 2, 2, 2, 1, 1);
    }

    public static String generate(long seed) {
        KernelGenerator generator = new KernelGenerator(seed);
        String flags = generator.dice.percent(30) ? "math_flags of null" : "0";
        for (int i = 0; i < 3; i++) {
            generator.kernel("kernel" + i, flags);
        }
        return generator.text.toString();
    }

    private void kernel(String name, String flags) {
        written.clear();
        line(0, "define " + name + "(a, b, c) as:");
        line(1, "x is " + dice.of("a", "0", "1", "2147483640", "9007199254740985"));
        line(1, "y is " + dice.of("b", "0", "-1", "false", "a < b"));
        line(1, "i is 0");
        block(1, 2);
        line(1, "return " + dice.of("x", "y", "x - y", expression(2)));

        line(0, "for call in [" + String.join(", ", calls()) + "]:");
        line(1, "try:");
        line(2, "result is " + name + " of [call[0], call[1], call[2]]");
        line(2, "print of [result, atan2 of [result * 0, -1], " + flags + "]");
        line(1, "catch error:");
        line(2, "print of error");
        if (!flags.equals("0")) {
            line(1, "clear_math_flags of null");
        }
    }

    private List<String> calls() {
        List<List<String>> usual = new ArrayList<>();
        for (int parameter = 0; parameter < 3; parameter++) {
            usual.add(CLASSES.get(dice.weighted(new int[] {6, 4, 2, 2, 2, 1, 1, 1, 2, 2})));
        }
        List<String> calls = new ArrayList<>();
        for (int call = 0; call < CALLS; call++) {
            List<String> arguments = new ArrayList<>();
            for (List<String> values : usual) {
                boolean odd = call >= CALM_CALLS && dice.percent(20);
                arguments.add(!odd ? dice.of(values) : dice.percent(50) ? terms.edge() : dice.of(dice.of(CLASSES)));
            }
            calls.add(arguments.toString());
        }
        return calls;
    }

    private void block(int indent, int depth) {
        for (int left = dice.between(1, 3); left > 0; left--) {
            int kind = dice.below(depth > 0 ? 8 : 5);
            if (kind < 5) {
                String target = kind == 4 ? "cells[" + expression(1) + " & 3]" : dice.of("x", "y");
                line(indent, target + dice.of(" is ", " is ", " += ", " *= ") + expression(dice.between(1, 3)));
            } else {
                line(indent, kind == 5 ? "if " + (dice.percent(70) ? comparison(1) : expression(1)) + ":" : "for i in range of " + range() + ":");
                block(indent + 1, depth - 1);
            }
        }
    }

    private String range() {
        return dice.of("3", "5", "[-2, 3]", "[3, -3, -2]", "[2147483646, 2147483650]", "[c % 3, 4]", "(b & 3)");
    }

    private String comparison(int depth) {
        return expression(depth) + dice.of(" < ", " <= ", " > ", " == ", " != ") + expression(0);
    }

    private String expression(int depth) {
        if (depth == 0) {
            return dice.percent(70)
                    ? dice.of("a", "b", "c", "x", "y", "i")
                    : dice.percent(75) ? dice.of("1", "2", "3", "4", "7", "30", "255", "(-1)", "(-8)") : terms.edge();
        }
        if (!written.isEmpty() && dice.percent(15)) {
            return dice.of(written);
        }
        String left = expression(depth - 1);
        int operator = dice.weighted(operators);
        written.add("("
                + switch (operator) {
                    case 10 -> dice.of("-", "~", "not ", "floor of ", "ceil of ", "abs of ", "sqrt of ") + left;
                    case 11 -> comparison(depth - 1);
                    case 12 -> "cells[" + left + " & 3]";
                    default -> left + " " + Terms.OPERATORS.get(operator) + " " + expression(dice.below(depth));
                }
                + ")");
        return written.getLast();
    }

    private void line(int indent, String line) {
        text.append("    ".repeat(indent)).append(line).append('\n');
    }
}
