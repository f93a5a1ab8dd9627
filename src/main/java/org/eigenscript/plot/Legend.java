package org.eigenscript.plot;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.plot.Surface.Anchor;
import org.eigenscript.plot.Surface.TextStyle;

/** The names of the series, in rows above the plot, where they hide no data. */
final class Legend {
    private final Surface surface;
    private final double sampleWidth;
    private final double space;
    private final List<List<Content.Key>> rows = new ArrayList<>();
    private double widest;

    Legend(List<Content.Key> keys, Surface surface) {
        this.surface = surface;
        space = surface.widthOf("0", TextStyle.LABEL);
        sampleWidth = 3 * space;
        double room = surface.width - 2 * surface.measures.margin();
        double used = 0;
        for (Content.Key whole : keys) {
            String name = Labels.fit(whole.name(), room - sampleWidth - space, surface, TextStyle.LABEL);
            Content.Key key = new Content.Key(name, whole.ink(), whole.isLine());
            if (rows.isEmpty() || used + widthOf(key) > room) {
                rows.add(new ArrayList<>());
                used = 0;
            }
            rows.getLast().add(key);
            widest = Math.max(widest, used + widthOf(key));
            used += widthOf(key) + 3 * space;
        }
    }

    private double widthOf(Content.Key key) {
        return sampleWidth + space + surface.widthOf(key.name(), TextStyle.LABEL);
    }

    double height() {
        return rows.isEmpty() ? 0 : rows.size() * surface.measures.line() + surface.measures.gap();
    }

    /** Centred on a place, as far as there is room. */
    void draw(double middle, double top) {
        double margin = surface.measures.margin();
        double cell = surface.measures.cellWidth();
        double left = Math.max(margin, Math.min(middle - widest / 2, surface.width - margin - widest));
        double line = surface.measures.line();
        for (int row = 0; row < rows.size(); row++) {
            double x = Math.floor(left / cell) * cell;
            double y = top + (row + 0.5) * line;
            for (Content.Key key : rows.get(row)) {
                drawSample(key, x, y);
                surface.text(key.name(), x + sampleWidth + space, y, Anchor.START, TextStyle.LABEL, Ink.TEXT);
                x += widthOf(key) + 3 * space;
            }
        }
    }

    private void drawSample(Content.Key key, double x, double y) {
        if (!key.isLine()) {
            Strokes point = new Strokes();
            point.move(x + sampleWidth * 0.7, y);
            surface.dots(point, key.ink(), 1);
            return;
        }
        surface.lines(new Strokes().segment(x, y, x + sampleWidth - 1, y), key.ink());
    }
}
