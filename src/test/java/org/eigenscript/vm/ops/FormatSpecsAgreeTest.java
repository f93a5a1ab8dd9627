package org.eigenscript.vm.ops;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.eigenscript.jit.emulation.Emulator;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated values and specs give the texts that Python gives, and are refused where Python refuses them. */
class FormatSpecsAgreeTest {
    private static final int FORMATTED = Integer.getInteger("cases", 5_000);

    /** Python has two types of number. A whole one is its int, unless the spec is one that only a float takes. */
    private static final String PYTHON = """
            import sys
            for line in open("cases", encoding="utf-8"):
                kind, value, spec = line.rstrip("\\n").split("\\t")
                if kind == "num":
                    value = float(value) + 0.0
                    if value.is_integer() and (spec[-1:] in tuple("dxXob") or (abs(value) < 2**53 and "." not in spec)):
                        value = int(value)
                try:
                    text = "[" + format(value, spec) + "]"
                except ValueError:
                    text = "refused"
                sys.stdout.buffer.write((text + "\\n").encode())
            """;

    private static final String SCRIPT = """
            for line in split of [read_text of "cases", "\\n"]:
                [kind, value, spec] is split of [line, "\\t"]
                try:
                    print of f"[{num of value if kind == "num" else value:{spec}}]"
                catch:
                    print of "refused"
            """;

    /** Machine code takes only a spec that is written out, and only once it has been met. */
    private static final String WRITTEN_OUT = """
            formats is {}
            for line in split of [read_text of "cases", "\\n"]:
                [kind, value, spec] is split of [line, "\\t"]
                if spec not in formats:
                    formats[spec] is eval of ("(v) => f\\"[{v:" + spec + "}]\\"")
                try:
                    print of formats[spec] of (num of value if kind == "num" else value)
                catch:
                    print of "refused"
            """;

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void anySpec() throws IOException, InterruptedException {
        List<String> cases = new ArrayList<>();
        while (cases.size() < 2 * FORMATTED) {
            cases.add(random.nextInt(8) == 0 ? textCase() : numberCase());
        }
        compare(cases, SCRIPT, List.of(Scripts.COMPILED));
    }

    @Test
    void theUsualSpecsInMachineCode() throws IOException, InterruptedException {
        List<String> cases = new ArrayList<>();
        while (cases.size() < 2 * FORMATTED) {
            String ending =
                    pick("", "d", ",", ",d", "s", "." + random.nextInt(11) + "f", ",." + random.nextInt(4) + "f");
            String spec = sometimes(2, sometimes(2, pick("*", "0")) + pick("<", ">", "^"))
                    + sometimes(5, "0")
                    + random.nextInt(1, 20)
                    + ending;
            for (int i = 0; i < 40; i++) {
                double number = ending.endsWith("f") ? number() : Math.rint(number());
                boolean isText = ending.equals("s") || Math.abs(number) >= 1e15;
                cases.add(
                        (isText ? "str\t" + pick("", "a", "Köln", "more than eight") : "num\t" + number) + "\t" + spec);
            }
        }
        List<Map<String, String>> modes = new ArrayList<>(List.of(Scripts.INTERPRETED));
        for (String target : Legs.targets()) {
            if (Emulator.isInstalled() || !Legs.foreignTargets().contains(target)) {
                Map<String, String> mode = new HashMap<>(Scripts.COMPILED);
                mode.put("EIGS_JIT_TARGET", target);
                modes.add(mode);
            }
        }
        compare(cases, WRITTEN_OUT, modes);
    }

    private void compare(List<String> cases, String script, List<Map<String, String>> modes)
            throws IOException, InterruptedException {
        Legs.needProgram("python3");
        Files.writeString(folder.resolve("cases"), String.join("\n", cases));
        Files.writeString(folder.resolve("script.eigs"), script);
        Process python = new ProcessBuilder("python3", "-c", PYTHON)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
        assertEquals(0, python.waitFor(), output);
        String[] expected = output.split("\n", -1);
        for (Map<String, String> mode : modes) {
            Scripts.Result result = Scripts.runIn(folder, List.of("script.eigs"), mode, "");
            assertEquals("", result.stderr());
            String[] actual = result.stdout().split("\n", -1);
            assertEquals(expected.length, actual.length);
            for (int i = 0; i < cases.size(); i++) {
                assertEquals(expected[i], actual[i], cases.get(i) + " with " + mode);
            }
        }
        long formatted =
                Stream.of(expected).filter(text -> text.startsWith("[")).count();
        assertTrue(formatted >= FORMATTED && formatted < cases.size(), formatted + " were formatted");
    }

    private String textCase() {
        return "str\t" + pick("", "a", "Köln", "two words", "😀€") + "\t" + layout(20) + sometimes(20, ",")
                + sometimes(3, "." + random.nextInt(7)) + pick("", "", "s", "s", sometimes(3, "d"));
    }

    private String numberCase() {
        String type = pick("", "d", "f", "f", "e", "g", "%", "x", "b", pick("o", "X", "E", "F", "G"));
        boolean isWhole = !type.isEmpty() && "dxXbo".contains(type);
        double number = isWhole && random.nextInt(20) > 0 ? Math.rint(number()) : number();
        String precision = sometimes(isWhole ? 30 : 2, "." + random.nextInt(random.nextInt(5) == 0 ? 40 : 7));
        if (type.isEmpty() && Math.abs(number) >= 1e15) {
            // With neither a type nor a precision the digits are those that 'print' gives, which are not always
            // Python's here.
            precision = "." + random.nextInt(20);
        }
        return "num\t" + number + "\t" + layout(3) + sometimes(3, pick(",", "_")) + precision + type;
    }

    /** The parts up to the width. Those that only a number takes come once in so many times. */
    private String layout(int numeric) {
        return sometimes(
                        2,
                        sometimes(2, pick("*", "0", " ", "é", "<", "😀"))
                                + pick("<", ">", "^", random.nextInt(numeric) < 3 ? "=" : "<"))
                + sometimes(numeric, pick("+", "-", " "))
                + sometimes(2 * numeric, "#")
                + sometimes(4, "0")
                + (random.nextInt(4) == 0 ? "" : String.valueOf(1 + random.nextInt(24)));
    }

    private double number() {
        double size = switch (random.nextInt(7)) {
            case 0 -> random.nextInt(12);
            case 1 -> (double) random.nextLong(1L << (1 + random.nextInt(62)));
            case 2 -> random.nextInt(100_000) / Math.pow(10, random.nextInt(7));
            // Ties, and the neighbours of powers of ten.
            case 3 -> random.nextInt(4_000) / Math.pow(2, random.nextInt(8));
            case 4 ->
                Math.pow(10, random.nextInt(-8, 18))
                        * (1 + random.nextInt(-5, 6) * Math.pow(10, -random.nextInt(1, 18)));
            case 5 -> random.nextDouble() * Math.pow(10, random.nextInt(-8, 18));
            default -> random.nextDouble() * Math.pow(10, random.nextInt(-300, 300));
        };
        return random.nextInt(3) == 0 ? -size : size;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String sometimes(int oneIn, String text) {
        return random.nextInt(oneIn) == 0 ? text : "";
    }
}
