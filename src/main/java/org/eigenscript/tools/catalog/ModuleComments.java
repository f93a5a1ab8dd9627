package org.eigenscript.tools.catalog;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a module's documentation: the comment that opens the file, and the one right above each public function. */
public final class ModuleComments {
    private static final Pattern FUNCTION = Pattern.compile("(?s)define ([A-Za-z]\\w*)(?:\\((.*)\\))? as:.*");
    private static final Pattern CONSTANT = Pattern.compile("(?s)([A-Za-z]\\w*) is (.*)");

    private ModuleComments() {}

    public static Api.Module read(String name, String text) {
        List<String> lines = text.lines().toList();
        List<Api.Constant> constants = new ArrayList<>();
        List<Api.Function> functions = new ArrayList<>();
        List<String> opening =
                lines.stream().takeWhile(line -> line.startsWith("#")).toList();
        List<String> comment = new ArrayList<>();
        for (String line : lines.subList(opening.size(), lines.size())) {
            Matcher function = FUNCTION.matcher(line);
            Matcher constant = CONSTANT.matcher(line);
            if (function.matches()) {
                String parameters = function.group(2) == null ? "n" : function.group(2);
                functions.add(new Api.Function(function.group(1), split(parameters), prose(comment)));
            } else if (constant.matches()) {
                constants.add(new Api.Constant(constant.group(1), constant.group(2)));
            }
            if (line.startsWith("#")) {
                comment.add(line);
            } else {
                comment.clear();
            }
        }
        return new Api.Module(name, prose(opening), constants, functions);
    }

    /** The comment lines right above the line that holds an offset, as prose. */
    public static String above(String text, int offset) {
        List<String> comment = new ArrayList<>();
        for (int end = text.lastIndexOf('\n', offset - 1); end >= 0; ) {
            int previous = text.lastIndexOf('\n', end - 1);
            String line = text.substring(previous + 1, end).trim();
            if (!line.startsWith("#") || line.startsWith("#!")) {
                break;
            }
            comment.add(line);
            end = previous;
        }
        return prose(comment.reversed());
    }

    /** Splits only before a name, since a default such as {@code ", "} or {@code [0, 1]} holds commas too. */
    private static List<String> split(String parameters) {
        return parameters.isEmpty() ? List.of() : List.of(parameters.split(", (?=[A-Za-z_])"));
    }

    private static String prose(List<String> comment) {
        return comment.stream()
                .map(line -> line.substring(1).trim())
                .collect(joining(" "))
                .trim();
    }
}
