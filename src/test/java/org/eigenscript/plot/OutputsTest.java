package org.eigenscript.plot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.OwnJvm;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** What scripts write with the plot module, read back as other programs would. */
class OutputsTest {
    private static final int BLUE = 0x1F77B4;

    @TempDir
    Path folder;

    private String run(String source, Map<String, String> environment, String... flags) throws IOException {
        Files.writeString(folder.resolve("script.eigs"), "import plot\n" + source);
        List<String> command = new ArrayList<>(List.of(flags));
        command.add("script.eigs");
        Result result = Scripts.runIn(folder, command, environment, "");
        assertEquals(0, result.exitCode(), result.stderr());
        return Bytes.toPlatform(result.stdout());
    }

    private String run(String source) throws IOException {
        return run(source, Scripts.COMPILED);
    }

    /** In a JVM of its own, with no display. Returns all that it prints. */
    private String runAlone(String source, Map<String, String> environment, String... options) throws Exception {
        Files.writeString(folder.resolve("script.eigs"), "import plot\n" + source);
        List<String> command = OwnJvm.command(List.of(options), "script.eigs");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().remove("DISPLAY");
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, process.waitFor(), output);
        return output;
    }

    private BufferedImage png(String name) throws IOException {
        return ImageIO.read(folder.resolve(name).toFile());
    }

    private static boolean has(BufferedImage image, int rgb, int fromRow, int toRow, int toColumn) {
        for (int y = fromRow; y < toRow; y++) {
            for (int x = 0; x < toColumn; x++) {
                if ((image.getRGB(x, y) & 0xFFFFFF) == rgb) {
                    return true;
                }
            }
        }
        return false;
    }

    @Test
    void usersTextStaysText() throws Exception {
        String shown = run("""
                label is "</text><script>&amp; \\"Größe\\" 日本 😀"
                controls is "a\\nb" + (chr of 27) + "[2J" + (str_from_bytes of [0, 255, 194, 155]) + "\\u{202e}\\u{ffff}"
                plot.heatmap of [[[1]], {"file": "a.svg", "title": label, "xlabel": controls, "rows": ["<&>"]}]
                plot.line of [{controls: [1, 2]}, {"title": label, "xlabel": controls, "ylabel": controls}]
                plot.heatmap of [[[1]], {"rows": [controls], "columns": [controls], "zlabel": controls}]
                """);
        String cleaned = "a b\uFFFD[2J" + "\uFFFD".repeat(5);
        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("a.svg").toFile());
        NodeList nodes = svg.getElementsByTagName("text");
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < nodes.getLength(); i++) {
            texts.add(nodes.item(i).getTextContent());
        }
        assertTrue(texts.containsAll(List.of("</text><script>&amp; \"Größe\" 日本 😀", cleaned, "<&>")), texts::toString);
        assertEquals(6, shown.split("a b\uFFFD\\[2J", -1).length - 1, shown);
        assertTrue(shown.chars().noneMatch(c -> c != '\n' && Character.isISOControl(c)), shown);
    }

    @Test
    void oneSpikeAmongAMillionShowsInEveryOutput() throws Exception {
        String shown = run("""
                ys is buffer of 1000000
                ys[400001] is 1
                plot.line of [ys, {"height": 8}]
                plot.line of [ys, "line.svg"]
                plot.line of [ys, {"file": "line.png", "scale": 2}]
                grid is buffer of [1000, 1000]
                grid[400401] is 1
                plot.heatmap of [grid, "heat.png"]
                """);
        assertTrue(shown.lines().findFirst().orElseThrow().matches("1(\\.0)? ┤ +[⠁-⣿]"), shown);
        assertTrue(Files.readString(folder.resolve("line.svg")).matches("(?s).*<path .* [\\d.]+,2\\d(\\.\\d)? .*"));
        assertEquals(1440, png("line.png").getWidth());
        assertTrue(has(png("line.png"), BLUE, 50, 80, 1440));
        assertTrue(has(png("heat.png"), Ink.ramp(Ink.LEVELS - 1), 150, 200, 500));
    }

    @Test
    void aVerdictOfOneStepAmongManyIsMarked() throws Exception {
        String shown = run("""
                ys is buffer of 100000
                ys[99999] is 5
                plot.trajectory of ys
                """);
        assertTrue(shown.matches("(?s).*\n *moving │ +━\n.*"), shown);
    }

    @Test
    void theSvgOfAMillionPointsIsSmall() throws Exception {
        run("""
                seed_random of 1
                [xs, ys] is [[random of null for i in range of 1000000] for axis in range of 2]
                plot.line of [ys, "noise.svg"]
                plot.line of [xs, ys, "tangle.svg"]
                plot.line of [[y if y < 0.5 else null for y in ys], "gaps.svg"]
                plot.scatter of [xs, ys, "scatter.svg"]
                plot.heatmap of [[ys[i * 1000:i * 1000 + 1000] for i in range of 1000], "heat.svg"]
                """);
        for (String name : List.of("noise", "tangle", "gaps", "scatter", "heat")) {
            long size = Files.size(folder.resolve(name + ".svg"));
            assertTrue(size > 2000 && size < 500_000, name + ": " + size);
        }
    }

    @Test
    void aReplayPrintsTheSameAndWritesNothing() throws Exception {
        String source = """
                ys is [random of null for i in range of 9]
                plot.line of ys
                plot.line of [ys, "a.svg"]
                """;
        String recorded = run(source, Map.of("COLUMNS", "50"), "--trace", "run.tape");
        Files.delete(folder.resolve("a.svg"));
        assertEquals(recorded, run(source, Map.of("COLUMNS", "70", "EIGS_REPLAY", "run.tape")));
        assertFalse(Files.exists(folder.resolve("a.svg")));
        assertEquals(
                49,
                recorded.lines()
                        .filter(line -> line.contains("└"))
                        .findAny()
                        .orElseThrow()
                        .length());
    }

    @Test
    void aDictAfterAListHoldsSeriesUnlessItCanBeOptions() throws Exception {
        String data = "[ts, named] is [[5, 6], {\"x\": [1, 2], \"y\": buf_from_list of [2, 1]}]\n";
        assertEquals(run(data + "plot.line of [ts, named, {}]\n"), run(data + "plot.line of [ts, named]\n"));
        assertEquals(
                run("plot.line of [[0, 1], [5, 6], {\"ylim\": [0, 9]}]\n"),
                run("plot.line of [[5, 6], {\"ylim\": [0, 9]}]\n"));
        assertEquals(
                run("plot.line of [[{\"a\": 1, \"b\": 2}], {\"y\": \"a\"}]\n"),
                run("plot.line of [[{\"a\": 1, \"b\": 2}], {\"y\": [\"a\"]}]\n"));
    }

    @Test
    void theReadmesPictureIsWhatTheExampleMakes() throws Exception {
        List<String> command =
                List.of(Path.of("examples/train.eigs").toAbsolutePath().toString(), "loss.svg");
        Result result = Scripts.runIn(folder, command, Scripts.COMPILED, "");
        assertEquals(0, result.exitCode(), result.stderr());
        assertEquals(
                Files.readString(Path.of("docs/images/loss.svg")),
                Files.readString(folder.resolve("loss.svg")),
                "run ./eigenscript examples/train.eigs docs/images/loss.svg");
    }

    @Test
    void aPlotThatFailsLeavesTheOldFile() throws Exception {
        Files.writeString(folder.resolve("a.svg"), "old");
        run("try:\n    plot.line of [[], \"a.svg\"]\ncatch e:\n    print of e.kind\n");
        assertEquals("old", Files.readString(folder.resolve("a.svg")));
        run("plot.line of [[1], \"a.svg\"]\n");
        assertNotEquals("old", Files.readString(folder.resolve("a.svg")));
    }

    @Test
    void onlyPngLoadsAwt() throws Exception {
        String output = runAlone("""
                for options in [{}, "a.svg"]:
                    plot.trajectory of [[1, 2], options]
                    plot.histogram of [[1, 2], options]
                    plot.heatmap of [[[1, 2]], options]
                print of "no PNG so far"
                flush of null
                plot.line of [[1, 2], "a.png"]
                """, Map.of(), "-verbose:class");
        int printed = output.indexOf("no PNG so far");
        assertTrue(printed > 0 && output.indexOf("java.awt.") > printed, output.substring(0, Math.max(0, printed)));
        assertEquals(720, png("a.png").getWidth());
    }

    @Test
    void aPngNeedsNoDisplayThatCanBeReached() throws Exception {
        // No server has this name, and Xlib refuses it without trying a socket.
        assertEquals("", runAlone("plot.line of [[1, 2], \"a.png\"]\n", Map.of("DISPLAY", "stale")));
        assertEquals(720, png("a.png").getWidth());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoFontsAPngIsRefusedAndSvgWorks() throws Exception {
        Path noFonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig></fontconfig>");
        String output = runAlone("""
                for name in ["a.png", "b.png", "a.svg"]:
                    try:
                        plot.line of [[1, 2], name]
                    catch e:
                        print of (contains of [e.message, "install fontconfig and a font"])
                """, Map.of("FONTCONFIG_FILE", noFonts.toString()), "-Duser.home=" + folder);
        assertEquals("true\ntrue\n", output);
        assertFalse(Files.exists(folder.resolve("a.png")));
        assertTrue(Files.exists(folder.resolve("a.svg")));
    }

    @Test
    void aCharacterThatNoFontHasIsRefused() throws Exception {
        assertTrue(run("""
                try:
                    plot.line of [[1], {"file": "a.png", "title": "\\u{10FFF0}"}]
                catch e:
                    print of e.message
                """).contains("no font here has the character"));
    }
}
