package org.eigenscript.tools.lsp;

import java.util.List;
import org.eigenscript.tools.format.Formatter;
import org.eigenscript.tools.index.Edit;
import org.eigenscript.tools.index.SourceFile;

/** The formatter's result as one edit, from the first line that differs to the last, so that marks outside it stay. */
final class Formatting {
    private Formatting() {}

    /** None for a file that is tidy, or that has syntax errors. */
    static List<Edit> of(SourceFile file) {
        String old = file.text();
        String tidy = file.faults.isEmpty() ? Formatter.format(file.source) : old;
        if (tidy.equals(old)) {
            return List.of();
        }
        int shorter = Math.min(old.length(), tidy.length());
        int start = 0;
        while (start < shorter && old.charAt(start) == tidy.charAt(start)) {
            start++;
        }
        start = Math.max(file.source.firstOffset(), old.lastIndexOf('\n', start - 1) + 1);
        int same = 0;
        while (start + same < shorter && old.charAt(old.length() - 1 - same) == tidy.charAt(tidy.length() - 1 - same)) {
            same++;
        }
        int lineEnd = old.indexOf('\n', old.length() - same);
        int kept = lineEnd < 0 ? 0 : old.length() - lineEnd - 1;
        return List.of(new Edit(file, start, old.length() - kept, tidy.substring(start, tidy.length() - kept)));
    }
}
