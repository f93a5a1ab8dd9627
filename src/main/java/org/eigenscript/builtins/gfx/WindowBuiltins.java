package org.eigenscript.builtins.gfx;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.builtins.io.FileCall;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.gfx.Canvas;
import org.eigenscript.gfx.Event;
import org.eigenscript.gfx.Images;
import org.eigenscript.gfx.Screen;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.desktop.Png;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;

/** A program has one window; [Graphics](../guide/graphics.md) shows how to use it, and lists the events. */
final class WindowBuiltins {
    private WindowBuiltins() {}

    static Screen screen(Caller caller) {
        return caller.state(Screen.class, Screen::new);
    }

    @Builtin(
            name = "gfx_open",
            tape = TapeRole.WRITE,
            effect = READS,
            doc =
                    "Opens a black window of up to 16,384 pixels each way, in place of any other. Gives 1, or 0 if there is no display.")
    static int open(Caller caller, double width, double height, String title) {
        int columns = side("width", width);
        int rows = side("height", height);
        // The canvas, and the picture that the window keeps.
        Sizes.requireRoom(caller.heap(), 2.0 * Integer.BYTES * columns * rows);
        Screen screen = screen(caller);
        try {
            return Blocking.onOthers(caller, host -> screen.open(host, columns, rows, title)) ? 1 : 0;
        } catch (OutOfMemoryError tooLarge) {
            throw ScriptError.limit("gfx_open: not enough memory for a window of this size");
        }
    }

    private static int side(String name, double pixels) {
        if (pixels < 1 || pixels >= Canvas.MAX_SIDE + 1) {
            throw ScriptError.value("gfx_open: " + name + " must be from 1 to " + Canvas.MAX_SIDE + " (got "
                    + NumberText.inMessage(pixels) + ")");
        }
        return (int) pixels;
    }

    @Builtin(name = "gfx_close", doc = "Closes the window.", effect = READS)
    static void close(Caller caller) {
        Screen screen = screen(caller);
        Blocking.onOthers(caller, _ -> {
            screen.closeWindow();
            return screen;
        });
    }

    @Builtin(name = "gfx_title", doc = "Changes the window's title.", effect = READS)
    static void title(Caller caller, String title) {
        Screen screen = screen(caller);
        Blocking.onOthers(caller, _ -> {
            screen.setTitle(title);
            return screen;
        });
    }

    @Builtin(
            name = "gfx_present",
            effect = READS,
            doc =
                    "Shows what has been drawn. On a display it then waits, so that a loop shows at most 60 pictures a second.")
    static void present(Caller caller) {
        Blocking.sleep(caller, Blocking.onOthers(caller, screen(caller)::present));
    }

    @Builtin(
            name = "gfx_poll",
            tape = TapeRole.EXTRA_EVENT,
            doc = "The next event, as a dict, or null if none is waiting.",
            effect = READS)
    static long poll(Caller caller) {
        Event event = screen(caller).poll();
        if (event == null) {
            return Value.NULL;
        }
        Heap heap = caller.heap();
        long dict = caller.hold(Dicts.create(heap));
        Dicts.putField(heap, dict, "type", Strings.of(heap, event.type()));
        String key = event.key();
        if (key != null) {
            Dicts.putField(heap, dict, "key", Strings.of(heap, key));
        }
        event.numbers().forEach((name, number) -> Dicts.putField(heap, dict, name, Value.of(number)));
        return heap.retain(dict);
    }

    @Builtin(
            name = "gfx_ticks",
            tape = TapeRole.EXTRA,
            doc = "Whole milliseconds since the window was opened; 0 with no window.",
            effect = READS)
    static double ticks(Caller caller) {
        return (double) screen(caller).ticks(caller.host().nanoTime());
    }

    @Builtin(name = "gfx_delay", doc = "Pauses the thread, with all its tasks.", effect = READS)
    static void delay(Caller caller, double milliseconds) {
        Blocking.sleep(caller, (long) (milliseconds * 1e6));
    }

    @Builtin(name = "_gfx_save_png", tape = TapeRole.EFFECT, doc = "Saves the canvas as PNG.", effect = READS)
    static boolean savePng(Caller caller, String name, long path) {
        FileCall file = FileCall.of(name, path);
        Canvas canvas = screen(caller).canvas();
        if (canvas == null) {
            throw ScriptError.value(name + ": no window is open");
        }
        return file.change(caller, "write", host -> host.replaceFile(file.path(), Png.encode(Images.of(canvas))));
    }
}
