package org.eigenscript.gfx;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The pixels that a script draws. Shapes are made here and not by Java2D, whose pixels would differ from the C
 * implementation's. A shape costs no more than its visible part, however large it is.
 *
 * <p>A colour is {@code 0xAARRGGBB}. A coordinate or a size comes from {@link #whole}. Threads that draw at once may mix
 * their pixels, and nothing worse.
 */
public final class Canvas {
    public static final int MAX_SIDE = 16_384;
    public static final int OPAQUE = 0xFF << 24;

    private static final int RED_AND_BLUE = 0xFF00FF;

    /** Far outside any canvas, and small enough that a few such numbers add up in a long. */
    private static final double FARTHEST = 0x1p52;

    final int width;
    final int height;
    final int[] pixels;

    /** The clip as it was asked for, since the canvas that follows a resize shows more of it. */
    private Box wanted = Box.EVERYTHING;

    private Box clip;

    /** The pixels from {@code left} and {@code top}, up to but not including {@code right} and {@code bottom}. */
    record Box(long left, long top, long right, long bottom) {
        static final Box EVERYTHING = new Box(0, 0, MAX_SIDE, MAX_SIDE);

        Box within(long x, long y, long w, long h) {
            long l = Math.clamp(x, left, right);
            long t = Math.clamp(y, top, bottom);
            return new Box(l, t, Math.clamp(x + w, l, right), Math.clamp(y + h, t, bottom));
        }
    }

    public Canvas(int width, int height) {
        this.width = width;
        this.height = height;
        pixels = new int[width * height];
        clip = wanted.within(0, 0, width, height);
    }

    /** Drops the fraction. */
    public static long whole(double number) {
        return (long) Math.clamp(number, -FARTHEST, FARTHEST);
    }

    /** The nearest that a width or a height can be. */
    public static int side(int pixels) {
        return Math.clamp(pixels, 1, MAX_SIDE);
    }

    /** A canvas of another size, with this one's picture and clip. */
    Canvas resized(int newWidth, int newHeight) {
        Canvas other = new Canvas(newWidth, newHeight);
        for (int y = 0; y < Math.min(height, newHeight); y++) {
            System.arraycopy(pixels, y * width, other.pixels, y * newWidth, Math.min(width, newWidth));
        }
        other.setClip(wanted);
        return other;
    }

    /** Takes the picture of a canvas of the same size. */
    void copy(Canvas source) {
        System.arraycopy(source.pixels, 0, pixels, 0, pixels.length);
    }

    public void clip(long x, long y, long w, long h) {
        setClip(Box.EVERYTHING.within(x, y, w, h));
    }

    private void setClip(Box box) {
        wanted = box;
        clip = box.within(0, 0, width, height);
    }

    Box visible() {
        return clip;
    }

    /** Black outside the canvas. */
    public int read(long x, long y) {
        return x < 0 || x >= width || y < 0 || y >= height ? 0 : pixels[(int) (y * width + x)];
    }

    /** The clip does not hold it back. */
    public void clear(int colour) {
        Arrays.fill(pixels, colour);
    }

    /** Nothing, unless both sizes are positive. */
    public void fill(long x, long y, long w, long h, int colour) {
        Box box = clip;
        long left = Math.max(x, box.left);
        long length = Math.min(x + w, box.right) - left;
        long bottom = Math.min(y + h, box.bottom);
        for (long row = Math.max(y, box.top); row < bottom && length > 0; row++) {
            int from = (int) (row * width + left);
            if ((colour & OPAQUE) == OPAQUE) {
                Arrays.fill(pixels, from, from + (int) length, colour);
            } else {
                blend(from, from + (int) length, colour);
            }
        }
    }

    private void blend(int from, int to, int colour) {
        int alpha = colour >>> 24;
        int added = scale(colour, alpha);
        for (int i = from; i < to; i++) {
            pixels[i] = scale(pixels[i], 255 - alpha) + added;
        }
    }

    /** Each channel times {@code share / 255}, rounded down. Red and blue are worked out side by side. */
    private static int scale(int colour, int share) {
        int redAndBlue = (colour & RED_AND_BLUE) * share;
        int green = (colour >> 8 & 0xFF) * share;
        return ((redAndBlue + 0x1_0001 + (redAndBlue >> 8 & RED_AND_BLUE)) >> 8 & RED_AND_BLUE)
                | ((green + 1 + (green >> 8)) & 0xFF00);
    }

    /**
     * Paints a colour through a stencil.
     *
     * @param opacities one for each of its pixels, row by row
     */
    void stencil(long x, long y, int columns, int rows, byte[] opacities, int colour) {
        Box box = clip;
        long left = Math.max(x, box.left);
        long length = Math.min(x + columns, box.right) - left;
        long bottom = Math.min(y + rows, box.bottom);
        for (long row = Math.max(y, box.top); row < bottom && length > 0; row++) {
            int source = (int) ((row - y) * columns + left - x);
            int target = (int) (row * width + left);
            for (int i = 0; i < (int) length; i++) {
                int alpha = opacities[source + i] & 0xFF;
                if (alpha != 0) {
                    pixels[target + i] = scale(pixels[target + i], 255 - alpha) + scale(colour, alpha);
                }
            }
        }
    }

    /** Bresenham's line, with both of its ends, in an opaque colour. */
    public void line(long x1, long y1, long x2, long y2, int colour) {
        Box box = clip;
        if (y1 == y2) {
            fill(Math.min(x1, x2), y1, Math.abs(x2 - x1) + 1, 1, colour);
        } else if (Math.abs(x2 - x1) >= Math.abs(y2 - y1)) {
            line(new Axis(x1, x2, box.left, box.right, 1), new Axis(y1, y2, box.top, box.bottom, width), colour);
        } else {
            line(new Axis(y1, y2, box.top, box.bottom, width), new Axis(x1, x2, box.left, box.right, 1), colour);
        }
    }

    /** A line's way along one axis, which is visible from {@code low} up to {@code high}, with pixels {@code stride} apart. */
    private record Axis(long start, long end, long low, long high, int stride) {
        long length() {
            return Math.abs(end - start);
        }

        int sign() {
            return end < start ? -1 : 1;
        }

        /** The steps from the start to the first visible place. */
        long entry() {
            return Math.max(0, end < start ? start - (high - 1) : low - start);
        }

        /** And to the last. */
        long exit() {
            return Math.min(length(), end < start ? start - low : high - 1 - start);
        }

        long offset(long steps) {
            return (start + sign() * steps) * stride;
        }
    }

    /** After some steps along the longer axis, the line has gone its share of the shorter. A half rounds away from the start. */
    private void line(Axis longer, Axis shorter, int colour) {
        long first = longer.entry();
        long last = longer.exit();
        if (first > last) {
            return;
        }
        long whole = 2 * longer.length();
        long part = 2 * shorter.length();
        long guess = (long) ((double) first * part / whole);
        // The products may overflow, but their difference is small, and so exact.
        long error = first * part - guess * whole + longer.length();
        long aside = guess + Math.floorDiv(error, whole);
        error = Math.floorMod(error, whole);

        long entry = shorter.entry();
        long exit = shorter.exit();
        int forward = longer.sign() * longer.stride;
        int sideways = shorter.sign() * shorter.stride;
        int at = (int) (longer.offset(first) + shorter.offset(aside));
        for (int rest = (int) (last - first); rest >= 0 && aside <= exit; rest--) {
            if (aside >= entry) {
                pixels[at] = colour;
            }
            at += forward;
            error += part;
            if (error >= whole) {
                error -= whole;
                aside++;
                at += sideways;
            }
        }
    }

    public void circle(long x, long y, long radius, int colour) {
        Box box = clip.within(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1);
        for (long row = box.top; row < box.bottom; row++) {
            long half = halfChord(radius, row - y);
            fill(x - half, row, 2 * half + 1, 1, colour);
        }
    }

    public void roundedRectangle(long x, long y, long w, long h, long wantedRadius, int colour) {
        long radius = Math.max(0, Math.min(wantedRadius, Math.min(w, h) / 2));
        Box box = clip.within(x, y, w, h);
        for (long row = box.top; row < box.bottom; row++) {
            long fromEdge = Math.min(row - y, y + h - 1 - row);
            long inset = fromEdge >= radius ? 0 : radius - halfChord(radius, radius - fromEdge);
            fill(x + inset, row, w - 2 * inset, 1, colour);
        }
    }

    private static long halfChord(long radius, long distance) {
        return (long) Math.sqrt((double) (radius - distance) * (radius + distance));
    }

    /**
     * Draws a picture with each of its pixels as a square.
     *
     * @param colours gives the opaque colour of a pixel, by its position in the rows
     */
    public void blit(long x, long y, int columns, int rows, int scale, IntUnaryOperator colours) {
        Box box = clip.within(x, y, (long) columns * scale, (long) rows * scale);
        int length = (int) (box.right - box.left);
        for (long row = box.top; row < box.bottom && length > 0; row++) {
            int start = (int) (row * width + box.left);
            if (row > box.top && (row - y) % scale != 0) {
                System.arraycopy(pixels, start - width, pixels, start, length);
                continue;
            }
            int source = (int) ((row - y) / scale * columns + (box.left - x) / scale);
            long rest = scale - (box.left - x) % scale;
            for (int at = start; at < start + length; rest = scale) {
                int colour = colours.applyAsInt(source++);
                for (long end = Math.min(at + rest, start + length); at < end; at++) {
                    pixels[at] = colour;
                }
            }
        }
    }
}
