package org.eigenscript.gfx;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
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

    /** Far outside any canvas, and small enough that a few such numbers add up in a long. */
    private static final double FARTHEST = 0x1p52;

    public final BufferedImage image;
    final int width;
    final int height;
    private final int[] pixels;

    /** The clip as it was asked for, since the canvas that follows a resize shows more of it. */
    private Box wanted = Box.EVERYTHING;

    private Box clip;

    /** The pixels from {@code left} and {@code top}, up to but not including {@code right} and {@code bottom}. */
    private record Box(long left, long top, long right, long bottom) {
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
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        clip = wanted.within(0, 0, width, height);
    }

    /** Drops the fraction. */
    public static long whole(double number) {
        return (long) Math.clamp(number, -FARTHEST, FARTHEST);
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

    Rectangle visible() {
        Box box = clip;
        return new Rectangle((int) box.left, (int) box.top, (int) (box.right - box.left), (int) (box.bottom - box.top));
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
        Box box = clip.within(x, y, w, h);
        for (long row = box.top; row < box.bottom; row++) {
            int from = (int) (row * width + box.left);
            int to = (int) (row * width + box.right);
            if ((colour & OPAQUE) == OPAQUE) {
                Arrays.fill(pixels, from, to, colour);
            } else {
                blend(from, to, colour);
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

    private static int scale(int colour, int share) {
        return (((colour >> 16 & 0xFF) * share / 255) << 16)
                | (((colour >> 8 & 0xFF) * share / 255) << 8)
                | ((colour & 0xFF) * share / 255);
    }

    /** Bresenham's line, with both of its ends. */
    public void line(long x1, long y1, long x2, long y2, int colour) {
        Box box = clip;
        if (Math.abs(x2 - x1) >= Math.abs(y2 - y1)) {
            long last = Math.min(Math.max(x1, x2), box.right - 1);
            for (long x = Math.max(Math.min(x1, x2), box.left); x <= last; x++) {
                fill(x, y1 + stepsAside(x - x1, x2 - x1, y2 - y1), 1, 1, colour);
            }
        } else {
            long last = Math.min(Math.max(y1, y2), box.bottom - 1);
            for (long y = Math.max(Math.min(y1, y2), box.top); y <= last; y++) {
                fill(x1 + stepsAside(y - y1, y2 - y1, x2 - x1), y, 1, 1, colour);
            }
        }
    }

    /** How far a line has gone along its shorter axis after some steps along the longer. A half rounds away from the start. */
    private static long stepsAside(long steps, long longer, long shorter) {
        return steps == 0 ? 0 : Long.signum(shorter) * Math.round((double) steps * Math.abs(shorter) / longer);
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
