package org.eigenscript.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A chunk of stack bytecode as words, which it assembles into the source text of a descriptor. An opcode is followed by
 * its operands: a literal without spaces, a name, a number, a label, or {@code name(parameters|slots) { code }}.
 */
final class Assembly {
    /** A chunk of {@code chunks.txt}, with the text of its result. */
    record Sample(String title, String code, String expected) {
        boolean needsTrust() {
            return title.startsWith("trusted");
        }

        @Override
        public String toString() {
            return title;
        }
    }

    /** An instruction or, without operands and with a colon, a label. */
    record Line(String word, List<String> operands) {
        boolean isLabel() {
            return word.endsWith(":");
        }

        StackOp op() {
            return StackOp.valueOf(word);
        }
    }

    final List<Line> lines = new ArrayList<>();
    final List<Assembly> functions = new ArrayList<>();
    private final String heading;

    private Assembly(String heading, Deque<String> words) {
        this.heading = heading;
        while (!words.isEmpty() && !words.peek().equals("}")) {
            Line line = new Line(words.pop(), new ArrayList<>());
            for (char letter : (line.isLabel() ? "" : line.op().operands).toCharArray()) {
                line.operands().add(letter == 'F' ? function(words) : words.pop());
            }
            lines.add(line);
        }
    }

    private String function(Deque<String> words) {
        String name = words.pop();
        words.pop();
        functions.add(new Assembly(name, words));
        words.pop();
        return String.valueOf(functions.size() - 1);
    }

    static Assembly of(String code) {
        return new Assembly("main()", new ArrayDeque<>(List.of(code.strip().split("\\s+", -1))));
    }

    static List<Sample> samples() {
        try (InputStream in = Assembly.class.getResourceAsStream("chunks.txt")) {
            List<Sample> samples = new ArrayList<>();
            for (String block : new String(in.readAllBytes(), UTF_8).strip().split("\n\n", -1)) {
                int code = block.indexOf('\n');
                int result = block.indexOf("\n=> ");
                samples.add(new Sample(
                        block.substring(2, code), block.substring(code, result), block.substring(result + 4)));
            }
            return samples;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** This chunk and all those inside it. */
    List<Assembly> tree() {
        List<Assembly> all = new ArrayList<>(List.of(this));
        functions.forEach(function -> all.addAll(function.tree()));
        return all;
    }

    String descriptor() {
        return descriptor(UnaryOperator.identity());
    }

    /** The bytes of each chunk pass through a filter. */
    String descriptor(UnaryOperator<List<Integer>> filter) {
        return "[1, " + fields(filter) + "]";
    }

    private String fields(UnaryOperator<List<Integer>> filter) {
        List<Integer> bytes = new ArrayList<>();
        List<String> constants = new ArrayList<>();
        for (Line line : lines) {
            if (!line.isLabel()) {
                encode(line, bytes, constants);
            }
        }
        String[] parts = heading.split("[()|]", -1);
        List<String> slots = new ArrayList<>(names(parts[1]));
        int parameters = slots.size();
        slots.addAll(names(parts[2]));
        String nested = functions.stream()
                .map(function -> "[" + function.fields(filter) + "]")
                .collect(Collectors.joining(", ", "[", "]"));
        return "%s, %s, %s, %d, \"%s\", %s"
                .formatted(filter.apply(bytes), constants, nested, parameters, parts[0], slots);
    }

    private static List<String> names(String list) {
        return list.isEmpty() ? List.of() : List.of(("\"" + list.replace(",", "\",\"") + "\"").split(",", -1));
    }

    @SuppressWarnings("EnumOrdinal")
    private void encode(Line line, List<Integer> bytes, List<String> constants) {
        int end = bytes.size() + length(line);
        bytes.add(line.op().ordinal());
        for (int i = 0; i < line.operands().size(); i++) {
            char letter = line.op().operands.charAt(i);
            String operand = line.operands().get(i);
            int value = switch (letter) {
                case 'K', 'N' -> {
                    constants.add(letter == 'N' ? '"' + operand + '"' : operand);
                    yield constants.size() - 1;
                }
                case 'J' -> offsetOf(operand) - end;
                case 'B' -> end - offsetOf(operand);
                default -> Integer.parseInt(operand);
            };
            for (int part = 0; part < StackOp.width(letter); part++) {
                bytes.add(value >> (part * Byte.SIZE) & 0xFF);
            }
        }
    }

    private static int length(Line line) {
        return line.isLabel()
                ? 0
                : 1
                        + line.op()
                                .operands
                                .chars()
                                .map(letter -> StackOp.width((char) letter))
                                .sum();
    }

    /** A label that is missing lies past the end. */
    private int offsetOf(String label) {
        return lines.stream()
                .takeWhile(line -> !line.word().equals(label + ":"))
                .mapToInt(Assembly::length)
                .sum();
    }
}
