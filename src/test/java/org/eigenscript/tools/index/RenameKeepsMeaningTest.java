package org.eigenscript.tools.index;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the index to the compiler. Random programs bind and print three names in every kind of scope. Whichever variable is
 * renamed, to a fresh name or to one of the others, the program must print the same, unless the rename is refused.
 */
class RenameKeepsMeaningTest {
    private static final int PROGRAMS = Integer.getInteger("renames", 40);
    private static final List<String> NAMES = List.of("x", "y", "z");
    private static final int DEEPEST = 4;

    private final StringBuilder text = new StringBuilder();
    private Random random;
    private int serial;

    @Test
    void aRenamedProgramPrintsTheSame(@TempDir Path folder) throws Exception {
        Indexed project = new Indexed(folder);
        int fresh = 0;
        int taken = 0;
        for (int seed = 0; seed < PROGRAMS; seed++) {
            SourceFile file = project.write("main.eigs", program(seed));
            Scripts.Result expected = run(folder, file.text());
            assertEquals("", expected.stderr(), file.text());
            Program program = project.workspace.programOf(file);
            Set<Symbol> seen = new HashSet<>();
            for (Occurrence occurrence : file.occurrences) {
                if (!NAMES.contains(occurrence.name) || !seen.add(program.symbolOf(occurrence))) {
                    continue;
                }
                for (String name : List.of("fresh", NAMES.get((NAMES.indexOf(occurrence.name) + 1) % NAMES.size()))) {
                    try {
                        String renamed =
                                Edit.apply(file.text(), new Rename(project.workspace, program, occurrence).to(name));
                        assertEquals(expected, run(folder, renamed), () -> file.text() + "\nbecame\n" + renamed);
                        fresh += name.equals("fresh") ? 1 : 0;
                        taken += name.equals("fresh") ? 0 : 1;
                    } catch (Rename.Refused e) {
                        // Refusing is always safe, and the counts below show that it is not the only answer.
                    }
                }
            }
        }
        assertTrue(fresh > 3 * PROGRAMS && taken > PROGRAMS / 2, fresh + " and " + taken);
    }

    private static Scripts.Result run(Path folder, String source) {
        return Scripts.runIn(folder, List.of("-e", source), Map.of("EIGS_PORTABLE", "1"), "");
    }

    private String program(int seed) {
        random = new Random(seed);
        text.setLength(0);
        text.append("later is []\n");
        block(0, 6);
        return text + "for call in later:\n    call of 7\n";
    }

    private String name() {
        return NAMES.get(random.nextInt(NAMES.size()));
    }

    private void line(int depth, String code) {
        text.repeat("    ", depth).append(code).append('\n');
    }

    /** A name may be unbound, which is part of what the program means. */
    private void guarded(int depth, String code) {
        line(depth, "try:");
        line(depth + 1, code);
        line(depth, "catch:");
        line(depth + 1, "print of err.kind");
    }

    private void block(int depth, int most) {
        for (int count = 1 + random.nextInt(most); count > 0; count--) {
            statement(depth);
        }
    }

    private void nested(int depth, String header) {
        line(depth, header);
        block(depth + 1, 4);
    }

    private void statement(int depth) {
        int id = ++serial;
        switch (random.nextInt(depth < DEEPEST ? 19 : 10)) {
            case 0, 1 -> line(depth, name() + " is " + id);
            case 2 -> line(depth, "local " + name() + " is " + id);
            case 3, 4, 5 -> guarded(depth, "print of " + name());
            case 6 -> guarded(depth, name() + " += 1000");
            case 7 -> guarded(depth, "print of [" + name() + " for " + name() + " in [" + id + "]]");
            case 8 -> guarded(depth, "print of (((" + name() + ") => ((" + name() + ") => " + name() + ") of 1) of 2)");
            case 9 ->
                line(
                        depth,
                        (random.nextBoolean() ? "local [" : "[") + name() + ", " + name() + "] is [" + id + ", -" + id
                                + "]");
            case 10 -> nested(depth, "if " + random.nextBoolean() + ":");
            case 11 -> {
                nested(depth, "if " + random.nextBoolean() + ":");
                nested(depth, "else:");
            }
            case 12, 13 -> nested(depth, "for " + name() + " in [" + id + ", -" + id + "]:");
            case 14 -> {
                line(depth, "try:");
                line(depth + 1, "throw of " + id);
                nested(depth, "catch " + name() + ":");
            }
            case 15 -> {
                line(depth, "pass" + id + " is 0");
                nested(depth, "loop while pass" + id + " < 2:");
                line(depth + 1, "pass" + id + " += 1");
            }
            default -> {
                nested(depth, "define f" + id + "(" + (random.nextBoolean() ? name() : "unused") + ") as:");
                line(depth, "f" + id + " of " + id);
                line(depth, "append of [later, f" + id + "]");
            }
        }
    }
}
