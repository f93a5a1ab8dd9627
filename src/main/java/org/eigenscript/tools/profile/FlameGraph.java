package org.eigenscript.tools.profile;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.eigenscript.platform.Bytes;
import org.eigenscript.tools.Quoted;

/** Draws paths of calls as an SVG image that holds no script and refers to no other file. Callers stand above callees. */
final class FlameGraph {
    private static final int WIDTH = 1200;
    private static final int MARGIN = 10;
    private static final int HEADING = 50;
    private static final int ROW = 18;
    private static final int PADDING = 3;

    /** Of a character of the 12-pixel monospaced font. */
    private static final double CHARACTER_WIDTH = 7.3;

    private static final double NARROWEST_BOX = 1;
    private static final double GAP = 0.5;
    private static final int SHORTEST_LABEL = 3;

    private final StringBuilder boxes = new StringBuilder();
    private final long all;
    private int rows;

    private FlameGraph(long all) {
        this.all = all;
    }

    /** The result is Unicode text, where the labels are bytes. */
    static String of(Times.Path root) {
        FlameGraph graph = new FlameGraph(root.total);
        if (root.total > 0) {
            graph.draw("all", root, MARGIN, 0);
        }
        int height = HEADING + graph.rows * ROW + MARGIN;
        return String.format(Locale.ROOT, """
                        <?xml version="1.0" encoding="UTF-8"?>
                        <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
                        font-family="monospace" font-size="12">
                        <style>g:hover rect { stroke: black } g text { pointer-events: none }</style>
                        <rect width="100%%" height="100%%" fill="white"/>
                        <text x="%3$d" y="20" font-size="16">EigenScript profile, %4$.0f ms</text>
                        <text x="%3$d" y="40">Width is time. A function's own time is mostly compiled (orange), \
                        mostly interpreted (blue) or none (grey). Point at a box for its figures.</text>
                        """, WIDTH, height, MARGIN, root.total / 1e6) + graph.boxes + "</svg>\n";
    }

    private double width(Times.Path path) {
        return (WIDTH - 2.0 * MARGIN) * path.total / all;
    }

    private void draw(String label, Times.Path path, double x, int row) {
        double width = width(path);
        if (width < NARROWEST_BOX) {
            return;
        }
        rows = Math.max(rows, row + 1);
        String name = new String(Bytes.encode(label), StandardCharsets.UTF_8);
        int y = HEADING + row * ROW;
        boxes.append(String.format(
                Locale.ROOT,
                "<g><title>%s: %.1f ms, %.1f%%</title>"
                        + "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>"
                        + "<text x=\"%.1f\" y=\"%d\">%s</text></g>\n",
                escaped(name),
                path.total / 1e6,
                100.0 * path.total / all,
                x,
                y,
                width - GAP,
                ROW - 1,
                colour(label, path),
                x + PADDING,
                y + ROW - 5,
                escaped(fitted(name, width))));
        double next = x;
        for (Map.Entry<String, Times.Path> callee : path.callees.entrySet()) {
            draw(callee.getKey(), callee.getValue(), next, row + 1);
            next += width(callee.getValue());
        }
    }

    /** The shade follows the name, which tells neighbours apart and keeps a function's boxes alike. */
    private static String colour(String label, Times.Path path) {
        int shade = Math.floorMod(label.hashCode(), 50);
        if (path.self == 0) {
            return rgb(200 + shade / 2, 200 + shade / 2, 200 + shade / 2);
        }
        return 2 * path.compiled >= path.self ? rgb(250, 150 + shade, 70 + shade) : rgb(120 + shade, 170 + shade, 245);
    }

    private static String rgb(int red, int green, int blue) {
        return "rgb(" + red + "," + green + "," + blue + ")";
    }

    private static String fitted(String name, double width) {
        int room = (int) ((width - 2 * PADDING) / CHARACTER_WIDTH);
        if (name.codePointCount(0, name.length()) <= room) {
            return name;
        }
        return room < SHORTEST_LABEL ? "" : name.substring(0, name.offsetByCodePoints(0, room - 1)) + "…";
    }

    private static String escaped(String text) {
        return Bytes.toPlatform(Quoted.xml(Bytes.fromPlatform(text)));
    }
}
