package org.eigenscript.gfx;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pictures that are drawn with no window, and saved. */
class OffScreenTest {
    private static final String FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

    @TempDir
    private Path folder;

    private Result run(String source, String... variables) {
        Map<String, String> env = new HashMap<>(Scripts.COMPILED);
        env.put("EIGS_GFX_OFFSCREEN", "1");
        for (int i = 0; i < variables.length; i += 2) {
            env.put(variables[i], variables[i + 1]);
        }
        return Scripts.runIn(folder, List.of("-e", "import gfx\n" + source), env, "");
    }

    private BufferedImage saved() throws IOException {
        return ImageIO.read(folder.resolve("frame.png").toFile());
    }

    @Test
    void aSavedFrameHasThePixelsAndAReplaySavesNone() throws IOException {
        String source = """
                gfx_open of [30, 20, "frame"]
                gfx_clear of [1, 2, 3]
                gfx_rect of [29, 19, 1, 1, 255, 255, 255, 128]
                gfx.save_png of "frame.png"
                """;
        assertEquals(new Result(0, "", ""), run(source, "EIGS_TRACE", "tape"));
        BufferedImage image = saved();
        assertEquals(
                List.of(30, 20, 0xFF010203, 0xFF808081),
                List.of(image.getWidth(), image.getHeight(), image.getRGB(0, 0), image.getRGB(29, 19)));

        Files.delete(folder.resolve("frame.png"));
        assertEquals(new Result(0, "", ""), run(source, "EIGS_REPLAY", "tape"));
        assertFalse(Files.exists(folder.resolve("frame.png")));
    }

    @Test
    void aLongTextIsAsWideAsItsLetters() {
        Legs.need(Files.exists(Path.of(FONT)), "fonts-dejavu-core");
        Result result = run("""
                text is join of [["W" for i in range of 100000], ""]
                print of ((gfx_text_width of [text, 1000]) / (gfx_text_width of ["W", 1000]))
                """, "EIGS_GFX_FONT", FONT);
        assertEquals(new Result(0, "100000\n", ""), result);
    }

    @Test
    void lettersLookTheSameAfterManyOtherSizes() {
        Legs.need(Files.exists(Path.of(FONT)), "fonts-dejavu-core");
        Result result = run("""
                gfx_open of [40, 400, "sizes"]
                define column(scale) as:
                    gfx_clear of null
                    gfx_text of [0, 0, "W", 255, 255, 255, scale]
                    return [(gfx_read of [3 + scale // 2, y])[0] for y in range of 400]
                before is [column of 3, column of 60]
                for scale in range of 60:
                    gfx_text_width of [join of [[chr of c for c in range of [32, 127]], ""], scale]
                print of [before == [column of 3, column of 60], max of before[0], max of before[1]]
                """, "EIGS_GFX_FONT", FONT);
        assertEquals(new Result(0, "[true, 255, 255]\n", ""), result);
    }

    @Test
    void noWindowOpensOnceTheVmHasEnded() {
        Host host = mock(Host.class);
        when(host.env("EIGS_GFX_OFFSCREEN")).thenReturn("1");
        Screen screen = new Screen();
        assertTrue(screen.open(host, 1, 1, "in time"));
        screen.close();
        assertFalse(screen.open(host, 1, 1, "late"));
    }

    @Test
    void aPathThatCannotBeWrittenIsAnError() {
        Result result = run("gfx_open of [1, 1, \"\"]\ngfx.save_png of \"missing/frame.png\"");
        assertTrue(
                result.stderr().contains("save_png: cannot write 'missing/frame.png': No such file"), result::toString);
    }

    @Test
    void aWindowCountsAgainstTheHeapsCap() {
        Result result = run(
                "try:\n    gfx_open of [16384, 16384, \"\"]\ncatch e:\n    print of e.kind", "EIGS_MAX_HEAP", "64m");
        assertEquals(new Result(0, "limit\n", ""), result);
    }

    @Test
    void textInAFontFillsTheBoxThatItsMeasuresGiveAndKeepsToTheClip() throws IOException {
        Legs.need(Files.exists(Path.of(FONT)), "fonts-dejavu-core");
        Result result = run(Bytes.fromPlatform("""
                print of [gfx_text_width of ["Hello, wörld", 2], gfx_text_height of 2, gfx_text_height of 1]
                gfx_open of [200, 60, "text"]
                gfx_text of [10, 10, "Hello, wörld", 255, 255, 255, 2]
                gfx_clip of [120, 40, 5, 5]
                gfx_text of [110, 20, "█", 255, 0, 0, 8]
                gfx.save_png of "frame.png"
                """), "EIGS_GFX_FONT", FONT);
        assertEquals(new Result(0, "[84, 17, 10]\n", ""), result);
        Rectangle grey = new Rectangle(-1, -1);
        Rectangle red = new Rectangle(-1, -1);
        BufferedImage image = saved();
        for (int i = 0; i < 200 * 60; i++) {
            int colour = image.getRGB(i % 200, i / 200) & 0xFFFFFF;
            if (colour != 0) {
                ((colour & 0xFF) == 0 ? red : grey).add(new Rectangle(i % 200, i / 200, 1, 1));
            }
        }
        assertEquals(new Rectangle(120, 40, 5, 5), red);
        assertTrue(new Rectangle(10, 10, 84, 17).contains(grey) && grey.width > 80 && grey.height > 10, grey::toString);
    }
}
