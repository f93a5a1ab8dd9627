package org.eigenscript.plot;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.eigenscript.builtins.text.DisplayWidth;
import org.eigenscript.platform.Bytes;

/** Writes SVG. It has no fonts to measure, so it allows for the widths of a wide one. */
public final class SvgPicture extends Picture {
    private static final String NARROW = " !'(),-./:;I[]fijlrt|";
    private static final String BROAD = "%@MWmw…";

    private final StringBuilder svg = new StringBuilder();

    /** The scale says how many times larger than its width and height it is shown. */
    public SvgPicture(int width, int height, double scale) {
        super(width, height);
        svg.append("<svg xmlns=\"http://www.w3.org/2000/svg\"");
        attribute("width", width * scale).attribute("height", height * scale);
        svg.append(" viewBox=\"0 0 " + width + " " + height + "\"");
        svg.append(" font-family=\"Helvetica,Arial,sans-serif\">\n");
        fill(new Box(0, 0, width, height), Ink.PAPER.rgb(), 1);
    }

    @Override
    double widthOf(String text, TextStyle style) {
        double ems = 0;
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            ems += ems(text.codePointAt(at));
        }
        return ems * fontSize(style) * (style == TextStyle.TITLE ? 1.1 : 1);
    }

    private static double ems(int character) {
        if (NARROW.indexOf(character) >= 0) {
            return 0.35;
        }
        int columns = character < 0x80 ? 1 : DisplayWidth.of(Bytes.fromPlatform(Character.toString(character)));
        if (columns == 2 || BROAD.indexOf(character) >= 0) {
            return 1;
        }
        return columns * (Character.isUpperCase(character) ? 0.72 : 0.6);
    }

    @Override
    void text(String text, double x, double y, Anchor anchor, TextStyle style, Ink ink) {
        if (!text.isEmpty()) {
            svg.append("<text");
            attribute("x", x).attribute("y", y + baseline(style));
            endText(text, anchor, style, ink);
        }
    }

    @Override
    void uprightText(String text, double x, double y) {
        if (!text.isEmpty()) {
            svg.append("<text transform=\"rotate(-90)\"");
            attribute("x", -y).attribute("y", x + baseline(TextStyle.LABEL));
            endText(text, Anchor.MIDDLE, TextStyle.LABEL, Ink.TEXT);
        }
    }

    private void endText(String text, Anchor anchor, TextStyle style, Ink ink) {
        attribute("font-size", fontSize(style)).paint("fill", ink.rgb(), 1);
        svg.append(
                anchor == Anchor.START
                        ? ""
                        : anchor == Anchor.END ? " text-anchor=\"end\"" : " text-anchor=\"middle\"");
        svg.append(style == TextStyle.TITLE ? " font-weight=\"bold\">" : ">");
        svg.append(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
        svg.append("</text>\n");
    }

    @Override
    void stroke(Strokes strokes, int rgb, double lineWidth) {
        svg.append("<path fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
        attribute("stroke-width", lineWidth).paint("stroke", rgb, 1);
        svg.append(" d=\"");
        for (int i = 0; i < strokes.size(); i++) {
            svg.append(strokes.isStart(i) ? 'M' : ' ');
            number(strokes.x(i)).append(',');
            number(strokes.y(i));
        }
        svg.append("\"/>\n");
    }

    @Override
    void circles(Strokes centres, int rgb, double diameter, double opacity) {
        svg.append("<g");
        paint("fill", rgb, opacity);
        svg.append(">\n");
        for (int i = 0; i < centres.size(); i++) {
            svg.append("<circle");
            attribute("cx", centres.x(i)).attribute("cy", centres.y(i)).attribute("r", diameter / 2);
            svg.append("/>\n");
        }
        svg.append("</g>\n");
    }

    @Override
    void fill(Box box, int rgb, double opacity) {
        svg.append("<rect");
        attribute("x", box.left()).attribute("y", box.top());
        attribute("width", box.width()).attribute("height", box.height()).paint("fill", rgb, opacity);
        svg.append("/>\n");
    }

    /** Each run is a line one square wide, and is given from the end of the last, which takes about seven bytes. */
    @Override
    void fillRuns(Box box, int columns, int rows, Strokes runs, int rgb, double opacity) {
        svg.append("<path fill=\"none\" shape-rendering=\"crispEdges\" transform=\"matrix(");
        svg.append((float) (box.width() / columns))
                .append(" 0 0 ")
                .append((float) (box.height() / rows))
                .append(' ');
        number(box.left()).append(' ');
        number(box.top()).append(")\"");
        paint("stroke", rgb, opacity);
        svg.append(" d=\"M0 .5");
        for (int i = 0; i < runs.size(); i += 2) {
            svg.append('m').append((int) (runs.x(i) - (i == 0 ? 0 : runs.x(i - 1))));
            svg.append(' ').append((int) (runs.y(i) - (i == 0 ? 0 : runs.y(i - 1))));
            svg.append('h').append((int) (runs.x(i + 1) - runs.x(i)));
        }
        svg.append("\"/>\n");
    }

    private void paint(String property, int rgb, double opacity) {
        svg.append(" " + property + "=\"#" + Integer.toHexString(rgb | 1 << 24).substring(1) + "\"");
        if (opacity < 1) {
            svg.append(" " + property + "-opacity=\"" + opacity + "\"");
        }
    }

    private SvgPicture attribute(String name, double value) {
        svg.append(' ').append(name).append("=\"");
        number(value).append('"');
        return this;
    }

    /** To a tenth of a pixel. */
    private StringBuilder number(double value) {
        long tenths = Math.round(Math.abs(value) * 10);
        svg.append(value < 0 ? "-" : "").append(tenths / 10);
        return tenths % 10 == 0 ? svg : svg.append('.').append(tenths % 10);
    }

    @Override
    public byte[] finish() {
        return svg.append("</svg>\n").toString().getBytes(UTF_8);
    }
}
