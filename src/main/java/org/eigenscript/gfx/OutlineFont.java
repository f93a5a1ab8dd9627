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
import java.awt.geom.Point2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.platform.Bytes;

/** A TrueType or OpenType font, drawn smooth by Java2D. Text is UTF-8. */
final class OutlineFont implements Typeface {
    /** With fractional metrics Java leaves out the hints, which distort small letters. */
    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);

    private final Font font;
    private final Map<Integer, Font> byScale = new ConcurrentHashMap<>();

    OutlineFont(Path file) throws IOException, FontFormatException {
        font = Font.createFont(Font.TRUETYPE_FONT, file.toFile());
    }

    /** The sizes are those of the C implementation, so layouts made for it fit. */
    private Font at(int scale) {
        return byScale.computeIfAbsent(scale, _ -> font.deriveFont(6f * scale + 2));
    }

    /** Each glyph takes a whole number of pixels, so it looks the same wherever it stands. */
    private GlyphVector layOut(String text, int scale) {

        GlyphVector glyphs = at(scale).createGlyphVector(SMOOTH, Bytes.toPlatform(text));
        Point2D.Float pen = new Point2D.Float();
        for (int i = 0; i < glyphs.getNumGlyphs(); i++) {
            pen.x += Math.round(glyphs.getGlyphMetrics(i).getAdvance());
            glyphs.setGlyphPosition(i + 1, pen);
        }
        return glyphs;
    }

    @Override
    public double width(String text, int scale) {
        GlyphVector glyphs = layOut(text, scale);
        return glyphs.getGlyphPosition(glyphs.getNumGlyphs()).getX();
    }

    @Override
    public int height(int scale) {
        LineMetrics line = at(scale).getLineMetrics("", SMOOTH);
        return (int) Math.ceil(line.getAscent() + line.getDescent());
    }

    @Override
    public void draw(Canvas canvas, long x, long y, String text, int scale, int colour) {
        Rectangle visible = canvas.visible();
        if (visible.isEmpty() || x >= visible.getMaxX() || y >= visible.getMaxY() || y + height(scale) <= visible.y) {
            return;
        }
        float ascent = (float) Math.ceil(at(scale).getLineMetrics("", SMOOTH).getAscent());
        Graphics2D graphics = canvas.image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setClip(visible);
        graphics.setColor(new Color(colour));
        graphics.drawGlyphVector(layOut(text, scale), (float) x, (float) y + ascent);
        graphics.dispose();
    }
}
