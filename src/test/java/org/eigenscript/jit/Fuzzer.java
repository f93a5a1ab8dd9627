package org.eigenscript.jit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.eigenscript.jit.Trial.Outcome;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.fuzzing.KernelGenerator;
import org.eigenscript.jit.fuzzing.LibraryGenerator;
import org.eigenscript.jit.fuzzing.ProgramGenerator;
import org.eigenscript.jit.fuzzing.Shrinker;
import org.eigenscript.jit.fuzzing.ThreadGenerator;

/**
 * Runs the program of a seed in Java alone; optimised on each of some targets, and with guards failing at random; and in the machine-code interpreter of one of them. All must agree on
 * everything that a user can see, and leak nothing.
 */
final class Fuzzer {
    static final Map<String, String> PORTABLE =
            Map.of("EIGS_PORTABLE", "1", "EIGS_HEAP_CHECK", "1", "EIGS_MAX_HEAP", "4m");

    private static final Map<String, String> UNCAPPED = Map.of("EIGS_PORTABLE", "1", "EIGS_HEAP_CHECK", "1");

    /** A seed whose program runs away is replaced by the one this far on, which is of the same kind. */
    private static final long REDRAW = 1L << 40;

    private static final int THREADS_EVERY = 8;

    /** A program that some mode runs differently from the interpreter, or that the interpreter itself fails on. */
    record Divergence(long seed, Map<String, String> mode, String program, Outcome expected, Outcome actual) {
        /** A script that opens with what went wrong. */
        String report() {
            List<String> wanted =
                    (expected.stdout() + expected.stderr()).lines().toList();
            List<String> got = (actual.stdout() + actual.stderr()).lines().toList();
            int same = 0;
            while (same < Math.min(wanted.size(), got.size())
                    && wanted.get(same).equals(got.get(same))) {
                same++;
            }
            return "# seed " + seed + " with " + mode + ", at line " + (same + 1) + " of the output\n"
                    + summary("interpreted", expected, wanted, same) + summary("this mode", actual, got, same)
                    + program;
        }

        private static String summary(String name, Outcome outcome, List<String> lines, int at) {
            return "# " + name + ": status " + outcome.status() + ", " + (at < lines.size() ? lines.get(at) : "(end)")
                    + " " + outcome.fault().replace('\n', ' ') + "\n";
        }
    }

    long compiledFunctions;
    long deoptimizations;

    private final List<String> targets;
    private final UnaryOperator<Backend> tampering;

    Fuzzer(List<String> targets, UnaryOperator<Backend> tampering) {
        this.targets = targets;
        this.tampering = tampering;
    }

    /** These seeds give the programs that are about threads. */
    static boolean hasThreads(long seed) {
        return Math.floorMod(seed, THREADS_EVERY) == THREADS_EVERY - 2;
    }

    static String program(long seed) {
        return hasThreads(seed)
                ? ThreadGenerator.generate(seed)
                : switch (Math.floorMod(seed, 4)) {
                    case 1 -> KernelGenerator.generate(seed);
                    case 3 -> LibraryGenerator.generate(seed);
                    default -> ProgramGenerator.generate(seed);
                };
    }

    /** Counting and freeing are different machine code under the heap check, so the targets take turns with it. */
    private List<Map<String, String>> modes(long seed) {
        List<Map<String, String>> modes = new ArrayList<>();
        long turn = seed >>> (hasThreads(seed) ? 3 : 2);
        for (int i = 0; i <= targets.size() + 1; i++) {
            Map<String, String> mode = new TreeMap<>(Map.of("EIGS_JIT_EAGER", "1"));
            mode.put("EIGS_JIT_TARGET", targets.get(i < targets.size() ? i : (int) (turn / 4 % targets.size())));
            if ((turn + i) % 2 == 0 || hasThreads(seed)) {
                mode.put("EIGS_HEAP_CHECK", "1");
            }
            if ((turn + i) % 8 == 0) {
                mode.put("EIGS_GC_STRESS", "1");
            }
            if (i == targets.size()) {
                mode.put("EIGS_DEOPT_STRESS", Long.toString(seed + 1));
            }
            if (i > targets.size()) {
                mode.put("EIGS_JIT_OFF", "1");
            }
            if ((turn + i) % 3 == 0) {
                mode.put(Trial.UNKNOWN_CODE, "1");
            }
            modes.add(mode);
        }
        return modes;
    }

    private Outcome run(String program, Map<String, String> mode) {
        Trial trial = new Trial(program, mode, tampering);
        compiledFunctions += trial.compiledFunctions;
        deoptimizations += trial.deoptimizations;
        return trial.outcome;
    }

    Optional<Divergence> check(long seed) {
        return check(seed, program -> {});
    }

    private Optional<Divergence> check(long seed, Consumer<String> beforeRunning) {
        String program = program(seed);
        beforeRunning.accept(program);
        // Each thread's pages count towards the size, and no program about threads grows without bound.
        Trial interpreted = new Trial(program, hasThreads(seed) ? UNCAPPED : PORTABLE, tampering);
        if (interpreted.ranAway && !hasThreads(seed)) {
            return check(seed + REDRAW, beforeRunning);
        }
        Outcome expected = interpreted.outcome;
        if (!ranToItsEnd(expected)) {
            return Optional.of(
                    new Divergence(seed, PORTABLE, program, new Outcome(0, expected.stdout(), "", ""), expected));
        }
        for (Map<String, String> mode : modes(seed)) {
            Outcome actual = run(program, mode);
            if (!actual.equals(expected)) {
                // One repetition of a list or a string can be too much for the cap without raising the peak.
                boolean metCap = !hasThreads(seed) && !run(program, UNCAPPED).equals(expected);
                return metCap
                        ? check(seed + REDRAW, beforeRunning)
                        : Optional.of(new Divergence(seed, mode, program, expected, actual));
            }
        }
        return Optional.empty();
    }

    /** The only error that a program leaves uncaught is its last statement's. */
    private static boolean ranToItsEnd(Outcome outcome) {
        return outcome.fault().isEmpty()
                && (outcome.status() == 0 || outcome.stderr().contains("at refuse"));
    }

    /** Gives back the same divergence if it comes and goes, is the interpreter's or is about threads. */
    Divergence shrink(Divergence found) {
        if (hasThreads(found.seed())) {
            // With a line gone, a thread might wait for ever.
            return found;
        }
        Map<String, String> mode = found.mode();
        String small = Shrinker.shrink(found.program(), text -> !mode.equals(PORTABLE) && diverges(text, mode));
        Divergence shrunk = new Divergence(found.seed(), mode, small, run(small, PORTABLE), run(small, mode));
        return shrunk.expected().equals(shrunk.actual()) ? found : shrunk;
    }

    private boolean diverges(String program, Map<String, String> mode) {
        Trial interpreted = new Trial(program, PORTABLE, tampering);
        return !interpreted.ranAway && !interpreted.outcome.equals(run(program, mode));
    }

    private static void write(Path file, String text) {
        try {
            Files.writeString(file, text, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * For {@code scripts/fuzz.sh}: takes the first seed, the seed after the last, a folder, and targets. The file
     * {@code running} there always names the seed in hand, since wrong machine code can kill the JVM.
     */
    public static void main(String[] arguments) {
        long first = Long.parseLong(arguments[0]);
        long end = Long.parseLong(arguments[1]);
        Path folder = Path.of(arguments[2]);
        List<String> targets = arguments.length > 3
                ? List.of(arguments).subList(3, arguments.length)
                : Targets.all().stream().map(Backend::name).toList();
        Fuzzer fuzzer = new Fuzzer(targets, UnaryOperator.identity());
        long start = System.nanoTime();
        boolean onlyThreads = Boolean.getBoolean("eigenscript.fuzz.threads");
        for (long number = first; number < end; number++) {
            long seed = onlyThreads ? (number + 1) * THREADS_EVERY - 2 : number;
            write(folder.resolve("running"), number + "\n");
            Optional<Divergence> found = fuzzer.check(seed, program -> write(folder.resolve("running.eigs"), program));
            if (found.isPresent()) {
                Path file = folder.resolve("seed-" + number + ".eigs");
                System.out.println("seed " + number + " diverges: " + file);
                write(file, found.get().report());
                write(file, fuzzer.shrink(found.get()).report());
            }
            long done = number + 1 - first;
            if (done % 500 == 0 || number + 1 == end) {
                System.out.printf(
                        "up to seed %d: %.1f programs a second, %d compilations, %d deoptimisations%n",
                        number,
                        done * 1e9 / (System.nanoTime() - start),
                        fuzzer.compiledFunctions,
                        fuzzer.deoptimizations);
            }
        }
    }
}
