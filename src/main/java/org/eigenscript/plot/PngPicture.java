package org.eigenscript.plot;

import java.awt.AWTError;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.eigenscript.platform.desktop.Desktop;
import org.eigenscript.platform.desktop.Png;

/** Draws with Java2D. It is the only class of the package that uses AWT. */
public final class PngPicture extends Picture {
    private final BufferedImage image;
    private final Graphics2D graphics;
    private final int[] pixels;
    private final double scale;

    private PngPicture(int width, int height, double scale) {
        super(width, height);
        this.scale = scale;
        image = new BufferedImage(
                (int) Math.round(width * scale), (int) Math.round(height * scale), BufferedImage.TYPE_INT_RGB);
        pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.scale(scale, scale);
        fill(new Box(0, 0, width + 1, height + 1), Ink.PAPER.rgb(), 1);
    }

    /** The file has the width and the height times the scale. It may wait for the display. */
    public static Surface open(int width, int height, double scale) {
        try {
            Desktop.prepare();
            Surface picture = new PngPicture(width, height, scale);
            picture.widthOf("0", TextStyle.TICK);
            return picture;
        } catch (RuntimeException | LinkageError | InternalError | AWTError e) {
            // Java reports the lack of a font or of a system library in any of these ways.
            throw new Undrawable(
                    "this Java cannot draw text, which a PNG needs: install fontconfig and a font such as DejaVu,"
                            + " or write SVG, which needs neither");
        }
    }

    private static Font font(TextStyle style) {
        return new Font(Font.SANS_SERIF, style == TextStyle.TITLE ? Font.BOLD : Font.PLAIN, (int) fontSize(style));
    }

    @Override
    double widthOf(String text, TextStyle style) {
        return font(style)
                .getStringBounds(text, graphics.getFontRenderContext())
                .getWidth();
    }

    @Override
    void text(String text, double x, double y, Anchor anchor, TextStyle style, Ink ink) {
        int missing = font(style).canDisplayUpTo(text);
        if (missing >= 0) {
            throw new Undrawable("no font here has the character '" + Character.toString(text.codePointAt(missing))
                    + "'; install one that does, or write SVG");
        }
        double length = widthOf(text, style);
        double start = anchor == Anchor.START ? x : anchor == Anchor.END ? x - length : x - length / 2;
        paint(ink.rgb(), 1);
        graphics.setFont(font(style));
        graphics.drawString(text, (float) start, (float) (y + baseline(style)));
    }

    @Override
    void uprightText(String text, double x, double y) {
        AffineTransform level = graphics.getTransform();
        graphics.transform(AffineTransform.getQuadrantRotateInstance(-1));
        text(text, -y, x, Anchor.MIDDLE, TextStyle.LABEL, Ink.TEXT);
        graphics.setTransform(level);
    }

    private void paint(int rgb, double opacity) {
        graphics.setColor(new Color((int) Math.round(opacity * 255) << 24 | rgb, true));
    }

    @Override
    void stroke(Strokes strokes, int rgb, double lineWidth) {
        Path2D path = new Path2D.Double();
        for (int i = 0; i < strokes.size(); i++) {
            if (strokes.isStart(i)) {
                path.moveTo(strokes.x(i), strokes.y(i));
            } else {
                path.lineTo(strokes.x(i), strokes.y(i));
            }
        }
        paint(rgb, 1);
        graphics.setStroke(new BasicStroke((float) lineWidth, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        graphics.draw(path);
    }

    @Override
    void circles(Strokes centres, int rgb, double diameter, double opacity) {
        paint(rgb, opacity);
        for (int i = 0; i < centres.size(); i++) {
            graphics.fill(
                    new Ellipse2D.Double(centres.x(i) - diameter / 2, centres.y(i) - diameter / 2, diameter, diameter));
        }
    }

    @Override
    void fill(Box box, int rgb, double opacity) {
        fillPixels(box.left(), box.top(), box.right(), box.bottom(), rgb, opacity);
    }

    @Override
    void fillRuns(Box box, int columns, int rows, Strokes runs, int rgb, double opacity) {
        double wide = box.width() / columns;
        double high = box.height() / rows;
        for (int i = 0; i < runs.size(); i += 2) {
            fillPixels(
                    box.left() + runs.x(i) * wide,
                    box.top() + runs.y(i) * high,
                    box.left() + runs.x(i + 1) * wide,
                    box.top() + (runs.y(i) + 1) * high,
                    rgb,
                    opacity);
        }
    }

    /** Neighbours round their common edge alike, so they leave no seam. Java2D is slow to start on so many small shapes. */
    private void fillPixels(double left, double top, double right, double bottom, int rgb, double opacity) {
        int stride = image.getWidth();
        int from = pixel(left, stride);
        int to = pixel(right, stride);
        int end = pixel(bottom, image.getHeight());
        int weight = (int) Math.round(opacity * 256);
        for (int y = pixel(top, end); y < end; y++) {
            for (int at = y * stride + from; at < y * stride + to; at++) {
                pixels[at] = mix(rgb, pixels[at], weight, 0xFF00FF) | mix(rgb, pixels[at], weight, 0x00FF00);
            }
        }
    }

    private int pixel(double place, int most) {
        return Math.clamp(Math.round(place * scale), 0, most);
    }

    /** Some channels of two colours, with the first weighted by so many 256ths. */
    private static int mix(int first, int second, int weight, int channels) {
        return (((first & channels) * weight + (second & channels) * (256 - weight)) >>> 8) & channels;
    }

    @Override
    public byte[] finish() {
        graphics.dispose();
        try {
            return Png.encode(image);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
