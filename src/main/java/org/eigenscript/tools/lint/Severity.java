package org.eigenscript.tools.lint;

import java.util.Locale;

/** How much a finding matters, from the least to the most. */
public enum Severity {
    HINT,
    WARNING,
    ERROR;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
