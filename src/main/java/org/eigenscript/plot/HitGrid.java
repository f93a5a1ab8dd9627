package org.eigenscript.plot;

/** Counts how often each small square of a box is hit, for marks that are too many to draw one by one. */
final class HitGrid {
    /** A block is 16 squares each way. */
    private static final int BLOCK_BITS = 4;

    private static final int BLOCK = 1 << BLOCK_BITS;

    final Box box;
    final double side;
    final int columns;
    final int rows;
    private final int[] hits;
    private final int blockColumns;

    /** How many squares of each block have been hit. */
    private final int[] covered;

    private int most;

    HitGrid(Box box, double side) {
        this.box = box;
        this.side = side;
        columns = (int) Math.ceil(box.width() / side);
        rows = (int) Math.ceil(box.height() / side);
        hits = new int[columns * rows];
        blockColumns = Math.ceilDiv(columns, BLOCK);
        covered = new int[blockColumns * Math.ceilDiv(rows, BLOCK)];
    }

    void point(double x, double y) {
        hit(column((x - box.left()) / side), row((y - box.top()) / side));
    }

    /** Leaps over blocks that are full already, or a million long lines would take seconds. */
    void line(double fromX, double fromY, double toX, double toY) {
        double x = (fromX - box.left()) / side;
        double y = (fromY - box.top()) / side;
        int steps = 1 + (int) (Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY)) / side);
        double dx = (toX - fromX) / side / steps;
        double dy = (toY - fromY) / side / steps;
        boolean startsInFull = isFull(x, y);
        for (int step = 0; step <= steps; step += BLOCK) {
            int last = Math.min(steps, step + BLOCK);
            boolean endsInFull = isFull(x + dx * last, y + dy * last);
            for (int at = step; at <= last && !(startsInFull && endsInFull); at++) {
                hit(column(x + dx * at), row(y + dy * at));
            }
            startsInFull = endsInFull;
        }
    }

    private int column(double x) {
        return Math.max(0, Math.min((int) x, columns - 1));
    }

    private int row(double y) {
        return Math.max(0, Math.min((int) y, rows - 1));
    }

    private int block(int column, int row) {
        return (row >> BLOCK_BITS) * blockColumns + (column >> BLOCK_BITS);
    }

    private boolean isFull(double x, double y) {
        return covered[block(column(x), row(y))] == BLOCK * BLOCK;
    }

    private void hit(int column, int row) {
        int count = ++hits[row * columns + column];
        if (count == 1) {
            covered[block(column, row)]++;
        }
        most = Math.max(most, count);
    }

    int hits(int column, int row) {
        return hits[row * columns + column];
    }

    int mostHits() {
        return most;
    }
}
