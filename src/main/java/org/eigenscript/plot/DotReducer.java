package org.eigenscript.plot;

import org.jspecify.annotations.Nullable;

/** Draws any number of dots: one by one while they are few, and then as a cloud that is darker where it is denser. */
final class DotReducer {
    /** In a whole chart. */
    private static final int MOST_SINGLE = 10_000;

    private static final int LAYERS = 4;
    private static final double FIRST_OPACITY = 0.5;
    private static final double LAYER_OPACITY = 0.45;

    private final Box plot;
    private final long crowd;
    private final int mostSingle;
    private final Surface surface;
    private final Strokes points = new Strokes();
    private @Nullable HitGrid cloud;

    /** The crowd is the number of points in the whole chart. */
    DotReducer(Box plot, long crowd, int seriesCount, Surface surface) {
        mostSingle = crowd <= MOST_SINGLE ? MOST_SINGLE : MOST_SINGLE / seriesCount;
        this.plot = plot;
        this.crowd = crowd;
        this.surface = surface;
    }

    void add(double x, double y) {
        if (!plot.contains(x, y)) {
            return;
        }
        if (cloud != null) {
            cloud.point(x, y);
            return;
        }
        points.move(x, y);
        if (points.size() > mostSingle) {
            cloud = new HitGrid(plot, surface.isText() ? 1 : surface.measures.tile());
            for (int i = 0; i < points.size(); i++) {
                cloud.point(points.x(i), points.y(i));
            }
        }
    }

    void draw(Ink ink) {
        if (cloud == null) {
            surface.dots(points, ink, crowd);
            return;
        }
        int drawn = 0;
        for (int layer = 0; layer < LAYERS; layer++) {
            int hits = (int) Math.ceil(Math.pow(cloud.mostHits(), (double) layer / LAYERS));
            if (hits > drawn) {
                surface.cover(cloud, hits, ink, layer == 0 ? FIRST_OPACITY : LAYER_OPACITY);
                drawn = hits;
            }
        }
    }
}
