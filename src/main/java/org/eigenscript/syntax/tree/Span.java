package org.eigenscript.syntax.tree;

/**
 * Where a node stands in its source.
 *
 * @param line 1-based line that run-time errors of the node report, which is where its last operand ends
 * @param column 1-based column of the caret that marks the node in an error excerpt, or {@link #NO_COLUMN}
 * @param start offset of the node's first byte
 * @param end offset just past the node's last byte
 */
public record Span(int line, int column, int start, int end) {
    /** The column of a node whose errors show no excerpt, such as an operator that stands above {@code line}. */
    public static final int NO_COLUMN = 0;
}
