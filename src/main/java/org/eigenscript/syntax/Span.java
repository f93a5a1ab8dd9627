package org.eigenscript.syntax;

/**
 * Where a node stands in its source.
 *
 * @param line 1-based line that run-time errors of the node report
 * @param column 1-based byte column of the caret that marks the node in an error excerpt
 * @param start offset of the node's first byte
 * @param end offset just past the node's last byte
 */
public record Span(int line, int column, int start, int end) {}
