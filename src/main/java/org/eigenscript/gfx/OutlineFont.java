package org.eigenscript.gfx;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.GlyphVector;
import java.awt.font.LineMetrics;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.eigenscript.platform.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A TrueType or OpenType font, drawn smooth by Java2D. Text is UTF-8.
 *
 * <p>Each glyph takes a whole number of pixels, so it looks the same wherever it stands. Java2D therefore draws it once, into a
 * stencil that is kept.
 */
final class OutlineFont implements Typeface {
    /** With fractional metrics Java leaves out the hints, which distort small letters. */
    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);

    /** A larger glyph has no stencil, and Java2D draws its visible part each time. */
    private static final int MAX_STENCIL = 1 << 16;

    /** When the glyphs take more, all are forgotten. */
    private static final int MAX_KEPT_BYTES = 8 << 20;

    private static final int BYTES_OF_A_GLYPH = 128;
    private static final int ASCII = 128;

    /** Its {@code ink} is where it paints, from the start of its place on the baseline */
    @SuppressWarnings("ArrayRecordComponent")
    private record Glyph(int advance, Rectangle ink, byte @Nullable [] stencil) {}

    private final Font typeface;
    private final Map<Integer, Size> sizes = new HashMap<>();
    private int keptBytes;

    OutlineFont(Path file) throws IOException, FontFormatException {
        typeface = Font.createFont(Font.TRUETYPE_FONT, file.toFile());
    }

    private synchronized Size at(int scale) {
        Size size = sizes.get(scale);
        if (size == null) {
            size = new Size(scale);
            sizes.put(scale, size);
        }
        return size;
    }

    @Override
    public double width(String text, int scale) {
        Size size = at(scale);
        String letters = Bytes.toPlatform(text);
        long width = 0;
        for (int i = 0; i < letters.length(); ) {
            int letter = letters.codePointAt(i);
            i += Character.charCount(letter);
            width += size.glyph(letter).advance;
        }
        return (double) width;
    }

    @Override
    public int height(int scale) {
        return at(scale).height;
    }

    @Override
    public void draw(Canvas canvas, long x, long y, String text, int scale, int colour) {
        Size size = at(scale);
        String letters = Bytes.toPlatform(text);
        // A glyph may reach back from its place, as an accent does.
        long end = canvas.visible().right() + 2L * size.height;
        long pen = x;
        for (int i = 0; i < letters.length() && pen < end; ) {
            int letter = letters.codePointAt(i);
            i += Character.charCount(letter);
            Glyph glyph = size.glyph(letter);
            Rectangle ink = glyph.ink;
            long baseline = y + size.ascent;
            if (glyph.stencil != null) {
                canvas.stencil(pen + ink.x, baseline + ink.y, ink.width, ink.height, glyph.stencil, colour);
            } else {
                Canvas.Box box = canvas.visible().within(pen + ink.x, baseline + ink.y, ink.width, ink.height);
                if (box.left() < box.right() && box.top() < box.bottom()) {
                    paint(Images.of(canvas), box, size.outline(letter), (int) pen, (int) baseline, new Color(colour));
                }
            }
            pen += glyph.advance;
        }
    }

    private static void paint(BufferedImage image, Canvas.Box box, GlyphVector outline, int x, int y, Color colour) {
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setClip(
                (int) box.left(), (int) box.top(), (int) (box.right() - box.left()), (int) (box.bottom() - box.top()));
        graphics.setColor(colour);
        graphics.drawGlyphVector(outline, (float) x, (float) y);
        graphics.dispose();
    }

    /** The font at one scale. */
    private final class Size {
        final int ascent;
        final int height;
        private final Font font;

        /** Read with no lock, which is safe since a glyph's fields are final. */
        private final @Nullable Glyph[] ascii = new Glyph[ASCII];

        private final Map<Integer, Glyph> glyphs = new HashMap<>();

        Size(int scale) {
            // The sizes are those of the C implementation, so layouts made for it fit.
            font = typeface.deriveFont(6f * scale + 2);
            LineMetrics line = font.getLineMetrics("", SMOOTH);
            ascent = (int) Math.ceil(line.getAscent());
            height = (int) Math.ceil(line.getAscent() + line.getDescent());
        }

        GlyphVector outline(int letter) {
            return font.createGlyphVector(SMOOTH, Character.toChars(letter));
        }

        Glyph glyph(int letter) {
            Glyph known = letter < ASCII ? ascii[letter] : null;
            return known != null ? known : find(letter);
        }

        private Glyph find(int letter) {
            synchronized (OutlineFont.this) {
                Glyph glyph = glyphs.get(letter);
                if (glyph == null) {
                    glyph = render(outline(letter));
                    keep(letter, glyph);
                }
                return glyph;
            }
        }

        private void keep(int letter, Glyph glyph) {
            keptBytes += BYTES_OF_A_GLYPH + (glyph.stencil == null ? 0 : glyph.stencil.length);
            if (keptBytes > MAX_KEPT_BYTES) {
                sizes.clear();
                glyphs.clear();
                keptBytes = 0;
            }
            glyphs.put(letter, glyph);
            if (letter < ASCII) {
                ascii[letter] = glyph;
            }
        }

        private Glyph render(GlyphVector outline) {
            int advance = Math.round(outline.getGlyphMetrics(0).getAdvance());
            Rectangle ink = outline.getVisualBounds().getBounds();
            if (ink.isEmpty()) {
                return new Glyph(advance, new Rectangle(), new byte[0]);
            }
            // Smoothing may spill past the outline.
            ink.grow(1, 1);
            if ((long) ink.width * ink.height > MAX_STENCIL) {
                return new Glyph(advance, ink, null);
            }
            BufferedImage image = new BufferedImage(ink.width, ink.height, BufferedImage.TYPE_BYTE_GRAY);
            paint(image, new Canvas.Box(0, 0, ink.width, ink.height), outline, -ink.x, -ink.y, Color.WHITE);
            return new Glyph(advance, ink, ((DataBufferByte) image.getRaster().getDataBuffer()).getData());
        }
    }
}
