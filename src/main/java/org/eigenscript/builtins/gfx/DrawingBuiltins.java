package org.eigenscript.builtins.gfx;

import static org.eigenscript.gfx.Canvas.whole;
import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.NULL;

import java.util.Arrays;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.gfx.Canvas;
import org.eigenscript.gfx.GameBoyPicture;
import org.eigenscript.gfx.Screen;
import org.eigenscript.gfx.Typeface;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;
import org.jspecify.annotations.Nullable;

/** These draw in the window, and do nothing while none is open; `r`, `g`, `b` and the opacity `a` are from 0 to 255. */
final class DrawingBuiltins {
    /** The four shades of a Game Boy, from white to black. */
    private static final int SHADE_STEP = 0x555555;

    private DrawingBuiltins() {}

    private static @Nullable Canvas canvas(Caller caller) {
        return WindowBuiltins.screen(caller).canvas();
    }

    private static int colour(double r, double g, double b, double a) {
        return (channel(a) << 24) | (channel(r) << 16) | (channel(g) << 8) | channel(b);
    }

    private static int colour(double r, double g, double b) {
        return colour(r, g, b, 255);
    }

    /** It wraps around, as in the C implementation. */
    private static int channel(double level) {
        return (int) whole(level) & 0xFF;
    }

    /** The numbers of a list that must have just these. */
    private static double[] numbers(String builtin, long list, String... names) {
        if (Lists.size(list) != names.length) {
            throw ScriptError.type(builtin + " needs [" + String.join(", ", names) + "] or null (got "
                    + Lists.size(list) + " values)");
        }
        double[] numbers = new double[names.length];
        Arrays.setAll(numbers, i -> Numbers.require(builtin, list, i));
        return numbers;
    }

    @Builtin(
            name = "gfx_clear",
            doc = "Fills the whole window with `[r, g, b]`, whatever the clip; null is black.",
            effect = READS)
    static void clear(Caller caller, @Param({LIST, NULL}) long color) {
        double[] rgb = color == Value.NULL ? new double[3] : numbers("gfx_clear", color, "r", "g", "b");
        Canvas canvas = canvas(caller);
        if (canvas != null) {
            canvas.clear(colour(rgb[0], rgb[1], rgb[2]));
        }
    }

    @Builtin(
            name = "gfx_clip",
            doc = "Keeps all drawing inside the rectangle `[x, y, w, h]`; null lifts that.",
            effect = READS)
    static void clip(Caller caller, @Param({LIST, NULL}) long rectangle) {
        double[] box = rectangle == Value.NULL
                ? new double[] {0, 0, Canvas.MAX_SIDE, Canvas.MAX_SIDE}
                : numbers("gfx_clip", rectangle, "x", "y", "w", "h");
        Canvas canvas = canvas(caller);
        if (canvas != null) {
            canvas.clip(whole(box[0]), whole(box[1]), whole(box[2]), whole(box[3]));
        }
    }

    @Builtin(name = "gfx_point", doc = "One pixel.", effect = READS)
    static void point(Caller caller, double x, double y, double r, double g, double b) {
        rectangle(caller, x, y, 1, 1, r, g, b, 255);
    }

    @Builtin(name = "gfx_line", doc = "A line one pixel wide, with both its ends.", effect = READS)
    static void line(Caller caller, double x1, double y1, double x2, double y2, double r, double g, double b) {
        Canvas canvas = canvas(caller);
        if (canvas != null) {
            canvas.line(whole(x1), whole(y1), whole(x2), whole(y2), colour(r, g, b));
        }
    }

    @Builtin(name = "gfx_rect", doc = "A filled rectangle. A negative size reaches left or up.", effect = READS)
    static void rectangle(
            Caller caller,
            double x,
            double y,
            double w,
            double h,
            double r,
            double g,
            double b,
            @Param(optional = true, fallback = 255) double a) {
        Canvas canvas = canvas(caller);
        if (canvas != null) {
            long width = whole(w);
            long height = whole(h);
            canvas.fill(
                    whole(x) + Math.min(0, width),
                    whole(y) + Math.min(0, height),
                    Math.abs(width),
                    Math.abs(height),
                    colour(r, g, b, a));
        }
    }

    @Builtin(
            name = "gfx_rrect",
            doc = "A filled rectangle with round corners, whose radius is at most half the shorter side.",
            effect = READS)
    static void roundedRectangle(
            Caller caller,
            double x,
            double y,
            double w,
            double h,
            double radius,
            double r,
            double g,
            double b,
            @Param(optional = true, fallback = 255) double a) {
        Canvas canvas = canvas(caller);
        if (canvas != null) {
            canvas.roundedRectangle(whole(x), whole(y), whole(w), whole(h), whole(radius), colour(r, g, b, a));
        }
    }

    @Builtin(name = "gfx_circle", doc = "A filled circle around (`x`, `y`).", effect = READS)
    static void circle(
            Caller caller,
            double x,
            double y,
            double radius,
            double r,
            double g,
            double b,
            @Param(optional = true, fallback = 255) double a) {
        Canvas canvas = canvas(caller);
        if (canvas != null) {
            canvas.circle(whole(x), whole(y), whole(radius), colour(r, g, b, a));
        }
    }

    @Builtin(
            name = "gfx_text",
            doc = "One line of text, with its top left corner at (`x`, `y`). `scale` is from 1, the default, to 1,000.",
            effect = READS)
    static void text(
            Caller caller,
            double x,
            double y,
            String text,
            double r,
            double g,
            double b,
            @Param(optional = true) double scale) {
        int size = scale("gfx_text", scale);
        Canvas canvas = canvas(caller);
        if (canvas != null) {
            typeface(caller).draw(canvas, whole(x), whole(y), text, size, colour(r, g, b));
        }
    }

    @Builtin(
            name = "gfx_text_width",
            tape = TapeRole.EXTRA,
            doc = "The pixels that `gfx_text` takes across. It needs no window.",
            effect = READS)
    static double textWidth(Caller caller, String text, @Param(optional = true) double scale) {
        int size = scale("gfx_text_width", scale);
        return typeface(caller).width(text, size);
    }

    @Builtin(
            name = "gfx_text_height",
            tape = TapeRole.EXTRA,
            doc = "The height of a line of `gfx_text`; null is scale 1. It needs no window.",
            effect = READS)
    static int textHeight(Caller caller, @Window("scale") long arguments, int count) {
        int given = Arguments.spreadCount(arguments, count);
        Arguments.requireAtMost("gfx_text_height", 1, given);
        long scale = given == 0 ? Value.NULL : Arguments.get(Arguments.spread(arguments, count), 0);
        if (scale != Value.NULL && !Value.isNumber(scale)) {
            throw ScriptError.type(
                    "gfx_text_height: scale must be a number or null (got " + Value.typeName(scale) + ")");
        }
        int size = scale("gfx_text_height", Numbers.orZero(scale));
        return typeface(caller).height(size);
    }

    private static int scale(String builtin, double scale) {
        if (scale >= Typeface.MAX_SCALE + 1) {
            throw ScriptError.limit(builtin + ": scale " + NumberText.inMessage(scale) + " is too large (the limit is "
                    + Typeface.MAX_SCALE + ")");
        }
        return Math.max(1, (int) scale);
    }

    private static Typeface typeface(Caller caller) {
        Screen screen = WindowBuiltins.screen(caller);
        Typeface typeface = screen.typeface();
        return typeface != null ? typeface : Blocking.onOthers(caller, screen::loadTypeface);
    }

    @Builtin(
            name = "gfx_read",
            tape = TapeRole.RECORDED,
            doc = "The `[r, g, b]` of a pixel as drawn so far; black outside the window, and null with none.",
            effect = READS)
    static long read(Caller caller, double x, double y) {
        Canvas canvas = canvas(caller);
        if (canvas == null) {
            return Value.NULL;
        }
        int colour = canvas.read(whole(x), whole(y));
        return Numbers.list(caller.heap(), (colour >> 16) & 0xFF, (colour >> 8) & 0xFF, colour & 0xFF);
    }

    @Builtin(
            name = "gfx_fb",
            doc = "Draws `w` by `h` shades, from 0 for white to 3 for black, each as a square of `scale` pixels.",
            effect = READS)
    static void frameBuffer(
            Caller caller, @Param(BUFFER) long shades, double w, double h, double x, double y, double scale) {
        if (w < 1 || h < 1 || scale < 1) {
            return;
        }
        int columns = (int) w;
        int rows = (int) h;
        requireLength("gfx_fb", "shades", shades, (long) columns * rows);
        Canvas canvas = canvas(caller);
        if (canvas != null) {
            canvas.blit(
                    whole(x),
                    whole(y),
                    columns,
                    rows,
                    (int) scale,
                    i -> Canvas.OPAQUE | ((~(int) Buffers.get(shades, i) & 3) * SHADE_STEP));
        }
    }

    @Builtin(
            name = "ppu_render_frame",
            doc =
                    "Fills `frame` with the 160 by 144 shades that a Game Boy shows for its 65,536 bytes of `memory`. It needs no window.")
    static void renderGameBoy(@Param(BUFFER) long memory, @Param(BUFFER) long frame) {
        requireLength("ppu_render_frame", "memory", memory, GameBoyPicture.MEMORY);
        requireLength("ppu_render_frame", "frame", frame, GameBoyPicture.WIDTH * GameBoyPicture.HEIGHT);
        byte[] shades = GameBoyPicture.render(address -> (int) Buffers.get(memory, address));
        for (int i = 0; i < shades.length; i++) {
            Buffers.set(frame, i, shades[i]);
        }
    }

    private static void requireLength(String builtin, String name, long buffer, long length) {
        if (Buffers.length(buffer) < length) {
            throw ScriptError.value(
                    builtin + ": " + name + " must hold " + length + " numbers (got " + Buffers.length(buffer) + ")");
        }
    }
}
