package org.eigenscript.jit.fuzzing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Drops the statements of a generated program that its failure does not need. */
public final class Shrinker {
    private Shrinker() {}

    public static String shrink(String program, Predicate<String> fails) {
        List<String> lines = program.lines().toList();
        for (int before = Integer.MAX_VALUE; lines.size() < before; ) {
            before = lines.size();
            for (int start = 0; start < lines.size(); ) {
                List<String> fewer = without(lines, start);
                if (!lines.get(start).endsWith(ProgramGenerator.ESSENTIAL) && fails.test(text(fewer))) {
                    lines = fewer;
                } else {
                    start++;
                }
            }
        }
        return text(lines);
    }

    /** A statement goes with its block, and with its {@code else} or {@code catch}. */
    private static List<String> without(List<String> lines, int start) {
        int indent = indent(lines.get(start));
        int end = start + 1;
        while (end < lines.size()
                && (indent(lines.get(end)) > indent
                        || lines.get(end).startsWith("else:", indent)
                        || lines.get(end).startsWith("catch ", indent))) {
            end++;
        }
        List<String> fewer = new ArrayList<>(lines);
        fewer.subList(start, end).clear();
        return fewer;
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }

    private static String text(List<String> lines) {
        return String.join("\n", lines) + "\n";
    }
}
