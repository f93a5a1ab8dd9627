package org.eigenscript.plot;

/** A colour, and the character that stands for it where there are no colours. */
record Ink(int rgb, char mark) {
    static final Ink TEXT = new Ink(0x24292F, ' ');
    static final Ink FAINT = new Ink(0x57606A, ' ');
    static final Ink FRAME = new Ink(0x8C959F, ' ');
    static final Ink GRID = new Ink(0xE4E7EB, ' ');
    static final Ink PAPER = new Ink(0xFFFFFF, ' ');

    /** The steps from the lowest colour of the ramp to the highest. */
    static final int LEVELS = 256;

    /** Tableau's ten colours, which read on both light and dark backgrounds. */
    private static final int[] DISTINCT = {
        0x1F77B4, 0xFF7F0E, 0x2CA02C, 0xD62728, 0x9467BD, 0x8C564B, 0xE377C2, 0x7F7F7F, 0xBCBD22, 0x17BECF
    };

    static final int MOST_DISTINCT = DISTINCT.length;

    private static final String MARKS = "*o+x#@%&=~";

    /** Evenly spaced colours of viridis, whose lightness rises steadily. */
    private static final int[] RAMP = {
        0x440154, 0x482878, 0x3E4989, 0x31688E, 0x26828E, 0x1F9E89, 0x35B779, 0x6ECE58, 0xB5DE2B, 0xFDE725
    };

    /** For one of several series. More than can be told apart go along the ramp. */
    static Ink ofSeries(int index, int count) {
        int rgb = count <= MOST_DISTINCT ? DISTINCT[index] : ramp(index * (LEVELS - 1) / count);
        return new Ink(rgb, MARKS.charAt(index % MARKS.length()));
    }

    static int ramp(int level) {
        double place = level * (RAMP.length - 1.0) / (LEVELS - 1);
        int below = Math.min((int) place, RAMP.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = RAMP[below] >> shift & 0xFF;
            int to = RAMP[below + 1] >> shift & 0xFF;
            rgb |= (int) Math.round(from + (to - from) * (place - below)) << shift;
        }
        return rgb;
    }

    /** What can be read on a level of the ramp. */
    static Ink onRamp(int level) {
        return level < LEVELS * 0.6 ? PAPER : new Ink(0x000000, ' ');
    }
}
