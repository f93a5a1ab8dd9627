package org.eigenscript.plot.axis;

/** A mark at a fraction of an axis's length. A minor one has no label. */
public record Tick(double fraction, String label) {
    public boolean isMinor() {
        return label.isEmpty();
    }
}
