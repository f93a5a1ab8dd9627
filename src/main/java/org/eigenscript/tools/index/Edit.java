package org.eigenscript.tools.index;

import java.util.List;

/** New text, as a byte string, for a stretch of a file. */
public record Edit(SourceFile file, int start, int end, String text) {

    /** A text with edits that are in its order. */
    public static String apply(String text, List<Edit> edits) {
        StringBuilder changed = new StringBuilder();
        int at = 0;
        for (Edit edit : edits) {
            changed.append(text, at, edit.start()).append(edit.text());
            at = edit.end();
        }
        return changed.append(text, at, text.length()).toString();
    }
}
