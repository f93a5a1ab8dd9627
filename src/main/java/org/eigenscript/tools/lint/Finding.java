package org.eigenscript.tools.lint;

/**
 * One thing that the linter has to say about a file. Its text is byte strings.
 *
 * @param line 1-based, or 0 for the file as a whole
 * @param column 1-based, or 0 when the finding is about a whole line
 */
public record Finding(Code code, String file, int line, int column, String message) {}
