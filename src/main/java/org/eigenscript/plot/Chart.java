package org.eigenscript.plot;

/** What to draw. A chart with no title has an empty one. */
public record Chart(String title, Content content) {
    /** Draws it, and now and then runs a check that may throw. Returns the surface. */
    public Surface draw(Surface surface, Runnable checkStop) {
        new ChartLayout(this, surface).draw(checkStop);
        return surface;
    }
}
