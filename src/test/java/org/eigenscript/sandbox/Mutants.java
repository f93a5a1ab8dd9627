package org.eigenscript.sandbox;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.eigenscript.sandbox.Assembly.Line;
import org.eigenscript.sandbox.Assembly.Sample;

/** Damages the sample chunks. Most changes keep the stack's height, so that they get past the verifier and run. */
final class Mutants {
    private static final List<Sample> SAMPLES = Assembly.samples();
    private static final List<StackOp> OPS = List.of(StackOp.values());
    private static final List<String> LITERALS = List.of(
            "0", "1", "-1", "0.5", "7", "1e308", "4294967296", "\"x\"", "\"\"", "null", "[]", "[1,[2],3]", "{}");
    private static final List<String> NAMES =
            List.of("x", "v", "i", "len", "append", "throw", "sort_by", "eval", "exit", "__loop_iterations__");

    private final Random random;

    private Mutants(long seed) {
        random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
    }

    /** The source text of a descriptor. */
    static String of(long seed) {
        return new Mutants(seed).descriptor();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String descriptor() {
        Assembly root = Assembly.of(any(SAMPLES).code());
        if (random.nextInt(8) == 0) {
            return root.descriptor(this::damage);
        }
        do {
            mutate(any(root.tree()).lines);
        } while (random.nextInt(5) < 2);
        return root.descriptor();
    }

    private List<Integer> damage(List<Integer> bytes) {
        int at = random.nextInt(bytes.size());
        switch (random.nextInt(4)) {
            case 0 -> bytes.set(at, random.nextInt(256));
            case 1 -> bytes.set(at, bytes.get(at) ^ 1 << random.nextInt(3));
            case 2 -> bytes.remove(/* index */ at);
            default -> bytes.add(at, random.nextInt(OPS.size()));
        }
        return bytes;
    }

    private void mutate(List<Line> lines) {
        int at = random.nextInt(lines.size());
        Line line = lines.get(at);
        switch (random.nextInt(12)) {
            case 0 -> Collections.swap(lines, at, Math.min(at + 1 + random.nextInt(2), lines.size() - 1));
            case 1 -> lines.add(random.nextInt(lines.size()), lines.remove(at));
            case 2 -> {
                List<Line> donor = any(Assembly.of(any(SAMPLES).code()).tree()).lines;
                int from = random.nextInt(donor.size());
                lines.addAll(at, donor.subList(from, Math.min(donor.size(), from + 1 + random.nextInt(8))));
            }
            case 3, 4, 5, 6, 7 -> lines.addAll(at, balanced(lines));
            default -> {
                if (!line.isLabel()) {
                    List<StackOp> alike = OPS.stream()
                            .filter(op -> change(op) == change(line.op()))
                            .toList();
                    lines.set(at, line(random.nextBoolean() ? line.op() : any(alike), lines));
                }
            }
        }
    }

    private static int change(StackOp op) {
        return op.leaves(1) - op.takes(1);
    }

    /** Any instruction, with what it takes to leave the height as it was. */
    private List<Line> balanced(List<Line> around) {
        StackOp op = any(OPS);
        List<Line> added = new ArrayList<>(List.of(line(op, around)));
        for (int i = 0; i < Math.abs(change(op)); i++) {
            if (change(op) > 0) {
                added.add(line(StackOp.POP, around));
            } else {
                added.addFirst(line(any(List.of(StackOp.DUP, StackOp.CONST, StackOp.GET_NAME)), around));
            }
        }
        return added;
    }

    private Line line(StackOp op, List<Line> around) {
        List<String> operands = new ArrayList<>();
        for (char letter : op.operands.toCharArray()) {
            List<String> choices = new ArrayList<>(
                    switch (letter) {
                        case 'K' -> LITERALS;
                        case 'N' -> NAMES;
                        case 'J', 'B' -> List.<String>of();
                        case 'F' -> List.of("0");
                        default -> List.of("0", "0", "1", "1", "1", "2", "3", "6", "65535");
                    });
            for (Line line : around) {
                if (line.isLabel() && (letter == 'J' || letter == 'B')) {
                    choices.add(line.word().replace(":", ""));
                } else if (!line.isLabel() && letter == 'N' && line.op().has('N')) {
                    choices.add(line.operands().getLast());
                }
            }
            operands.add(choices.isEmpty() ? "nowhere" : any(choices));
        }
        return new Line(op.name(), operands);
    }
}
