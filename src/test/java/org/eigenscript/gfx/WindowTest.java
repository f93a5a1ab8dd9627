package org.eigenscript.gfx;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Scripts in real windows, with real key and mouse events. A test that waits in vain ends by its time limit. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WindowTest {
    /** Prints each event but the pointer's moves with no Shift. It is red on the left and, however wide, green on the right. */
    private static final String REPORTER = """
            gfx_open of [200, 100, "opening"]
            gfx_title of "reporter"
            event is null
            loop while event == null or event.type != "quit":
                event is gfx_poll of null
                if event == null:
                    gfx_clear of [0, 200, 0]
                    gfx_rect of [0, 0, 100, 1000, 200, 0, 0]
                    gfx_present of null
                elif event.type == "resize":
                    gfx_point of [event.w - 1, event.h - 1, 1, 2, 3]
                    print of [event, gfx_read of [event.w - 1, event.h - 1]]
                elif event.type != "mousemove" or event.shift:
                    print of (join of [[str of value for value in values of event], " "])
                flush of null
            print of [gfx_ticks of null, gfx_text_width of "text", keys of event]
            """;

    private static final int RED = 0xC80000;
    private static final int GREEN = 0x00C800;

    @TempDir
    private Path folder;

    private VirtualDisplay display;
    private Process script;
    private BufferedReader output;
    private final StringBuilder seen = new StringBuilder();

    @BeforeEach
    void startDisplay() throws IOException {
        display = new VirtualDisplay(folder);
        Files.writeString(folder.resolve("reporter.eigs"), REPORTER);
    }

    @AfterEach
    void endDisplay() {
        if (display != null) {
            display.close();
        }
    }

    private void start(Map<String, String> variables, String... arguments) throws IOException {
        script = display.eigenscript(variables, arguments);
        output = script.inputReader(StandardCharsets.UTF_8);
    }

    /** Waits for a window to show a colour at a place, and leaves the pointer there. */
    private String point(String title, int x, int y, int colour) throws Exception {
        String window = display.xdotool("search --sync --onlyvisible --name ^" + title + "$");
        VirtualDisplay.await(() -> {
            display.xdotool("mousemove --window " + window + " " + x + " " + y);
            return display.colourAtPointer() == colour;
        });
        return window;
    }

    private void expect(String action, String... lines) throws Exception {
        display.xdotool(action);
        for (String line : lines) {
            assertEquals(line, output.readLine(), action);
            seen.append(line).append('\n');
        }
    }

    private String rest() throws Exception {
        String text = output.lines().map(line -> line + "\n").collect(Collectors.joining());
        assertEquals(0, script.waitFor(), text);
        return text;
    }

    @Test
    void keysAndTheMouseArriveWithoutAWindowManager() throws Exception {
        start(Map.of(), "reporter.eigs");
        point("reporter", 100, 99, GREEN);
        String window = point("reporter", 99, 0, RED);
        // Java would take this for a loss of the focus.
        display.xdotool("windowfocus --sync " + window);
        Map.of(
                        "a",
                        "a 4",
                        "0",
                        "0 39",
                        "F12",
                        "f12 69",
                        "Tab",
                        "tab 43",
                        "Return",
                        "return 40",
                        "KP_Enter",
                        " 88",
                        "slash",
                        "/ 56",
                        "Prior",
                        "pageup 75",
                        "Left",
                        "left 80")
                .forEach((key, told) -> assertDoesNotThrow(
                        () -> expect("key " + key, "keydown " + told + " 0 0 0", "keyup " + told + " 0 0 0")));
        expect(
                "keydown ctrl key 1 keyup ctrl",
                "keydown  224 0 1 0",
                "keydown 1 30 0 1 0",
                "keyup 1 30 0 1 0",
                "keyup  224 0 0 0");
        expect("click 3", "mousedown 3 99 0 0 0 0", "mouseup 3 99 0 0 0 0");
        expect("click 8", "mousedown 4 99 0 0 0 0", "mouseup 4 99 0 0 0 0");
        expect("click 4 click 5 click 7", "wheel 0 1 99 0 0 0 0", "wheel 0 -1 99 0 0 0 0", "wheel 1 0 99 0 0 0 0");
        expect("keydown shift mousedown 1", "keydown  225 1 0 0", "mousedown 1 99 0 1 0 0");
        expect("mousemove --window " + window + " 250 7 mouseup 1", "mousemove 250 7 1 0 0", "mouseup 1 250 7 1 0 0");
    }

    @Test
    void aRunThatIsResizedAndClosedReplaysWithOrWithoutADisplay() throws Exception {
        display.startWindowManager();
        start(Map.of(), "--trace", "run.tape", "reporter.eigs");
        String window = display.xdotool("search --sync --onlyvisible --name ^reporter$");
        point("reporter", 150, 40, GREEN);
        expect("key space", "keydown space 44 0 0 0", "keyup space 44 0 0 0");
        expect("windowsize " + window + " 280 200", "[{\"type\": \"resize\", \"w\": 280, \"h\": 200}, [1, 2, 3]]");
        point("reporter", 250, 150, GREEN);
        display.xdotool("key alt+F4");
        String end = rest();
        assertTrue(end.matches("(?s).*quit\n\\[\\d+, \\d+, \\[\"type\"]]\n"), end);

        start(Map.of("EIGS_REPLAY", "run.tape", "EIGS_GFX_OFFSCREEN", "1"), "reporter.eigs");
        assertEquals(seen + end, rest());
        start(Map.of("EIGS_REPLAY", "run.tape"), "reporter.eigs");
        point("reporter", 50, 40, RED);
        assertEquals(seen + end, rest());
    }

    @Test
    void aReplayDrawsInTheSizeThatTheWindowTook() throws Exception {
        Files.writeString(folder.resolve("grow.eigs"), """
                gfx_open of [200, 100, "grow"]
                gfx_clear of [200, 0, 0]
                event is null
                loop while event == null or event.type != "resize":
                    gfx_present of null
                    event is gfx_poll of null
                gfx_clear of [0, 200, 0]
                gfx_title of "grown"
                for frame in range of 180:
                    gfx_present of null
                """);
        start(Map.of(), "--trace", "run.tape", "grow.eigs");
        display.xdotool("windowsize " + point("grow", 50, 40, RED) + " 280 200");
        assertEquals("", rest());
        start(Map.of("EIGS_REPLAY", "run.tape"), "grow.eigs");
        point("grown", 250, 150, GREEN);
    }

    @Test
    void aHeldKeyIsReleasedWhenTheFocusLeaves() throws Exception {
        display.startWindowManager();
        start(Map.of(), "reporter.eigs");
        String window = point("reporter", 50, 40, RED);
        expect("keydown ctrl", "keydown  224 0 1 0");
        expect("windowminimize " + window, "keyup  224 0 0 0");
    }

    @Test
    void theExampleGameCanBePlayed() throws Exception {
        start(Map.of(), Path.of("examples/bricks.eigs").toAbsolutePath().toString());
        // The bat follows the pointer, and a ball that is served takes a brick from the lowest row.
        point("Bricks", 240, 335, 0xEBEBF0);
        display.xdotool("key space sleep 1.5");
        VirtualDisplay.await(this::hasLostABrick);
        display.xdotool("key Escape");
        assertTrue(rest().matches("Score: [1-9]\\d*0\n"));
    }

    private boolean hasLostABrick() throws Exception {
        for (int x = 24; x < 480; x += 48) {
            display.xdotool("search --name ^Bricks$ mousemove --window %1 " + x + " 131");
            if (display.colourAtPointer() != 0x5A96E6) {
                return true;
            }
        }
        return false;
    }

    @Test
    void aDisplayThatIsGoneOpensNoWindowAndSpoilsNoText() throws Exception {
        // A name with no number cannot reach any server.
        start(Map.of("DISPLAY", ":"), "-e", """
                print of (gfx_open of [10, 10, "none"])
                print of ((gfx_text_width of "W") > (gfx_text_width of "i"))
                """);
        assertTrue(rest().matches("gfx_open: there is no display.*\n0\ntrue\n"));
    }
}
