package org.eigenscript.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    private Console console(String input, boolean terminal) {
        return new Console(new ByteArrayInputStream(Bytes.encode(input)), screen, screen, terminal);
    }

    private String shown() {
        return Bytes.decode(screen.toByteArray());
    }

    @Test
    void outputWaitsInTheBufferButPrecedesAnError() {
        Console console = console("", false);
        console.out("one\u00ff\n");
        assertEquals("", shown());
        console.err("two\n");
        assertEquals("one\u00ff\ntwo\n", shown());
    }

    @Test
    void aTerminalSeesEachLineAtOnce() {
        Console console = console("", true);
        console.out("a");
        assertEquals("", shown());
        console.out(Bytes.encode("xb\nx"), 1, 2);
        assertEquals("ab\n", shown());
    }

    @Test
    void aPromptShowsBeforeReadingLinesOfAnyLength() {
        String longLine = "\u00e9".repeat(100_000);
        Console console = console("a\r\n\n" + longLine + "\nlast", false);
        console.out("> ");
        assertEquals("a\r", console.readLine());
        assertEquals("> ", shown());
        assertEquals("", console.readLine());
        assertEquals(longLine, console.readLine());
        assertEquals("last", console.readLine());
        assertNull(console.readLine());
    }

    @Test
    void theRestOfACutLineIsPassedOver() {
        Console console = console("ab\nabc\n" + "x".repeat(100_000) + "\n\nabcd", false);
        for (String line : new String[] {"ab", "abc", "xxx", "", "abc"}) {
            assertEquals(line, Bytes.decode(console.readLine(3)));
        }
        assertNull(console.readLine(3));
    }

    @Test
    void threadsNeverTearALine() throws InterruptedException {
        Console console = console("", false);
        String first = "a".repeat(30_000);
        String second = "b".repeat(999);
        Thread other = Thread.ofPlatform().start(() -> printOften(console, first));
        printOften(console, second);
        other.join();
        console.flush();
        assertEquals(
                Map.of(first, 200L, second, 200L),
                shown().lines().collect(Collectors.groupingBy(line -> line, Collectors.counting())));
    }

    private static void printOften(Console console, String line) {
        for (int i = 0; i < 200; i++) {
            console.out(line + "\n");
        }
    }

    @Test
    void aFailedWriteThrowsOnceAndLosesNoErrorText() throws IOException {
        OutputStream failing = mock(OutputStream.class);
        doThrow(new IOException("Broken pipe"), new IOException("No space left on device"))
                .when(failing)
                .write(any(), anyInt(), anyInt());
        Console console = new Console(InputStream.nullInputStream(), failing, screen, false);
        console.out("lost");
        assertTrue(assertThrows(Console.Closed.class, () -> console.err("kept")).isBrokenPipe());
        console.flush();
        assertEquals("kept", shown());
        console.out("lost");
        assertFalse(assertThrows(Console.Closed.class, console::flush).isBrokenPipe());
    }

    @Test
    void theShutdownHookSavesBufferedOutput() throws InterruptedException {
        Console console = console("", false);
        console.out("pending");
        LastFlush hook = new LastFlush(console);
        hook.start();
        hook.join();
        assertEquals("pending", shown());
    }
}
