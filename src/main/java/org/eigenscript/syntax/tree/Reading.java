package org.eigenscript.syntax.tree;

import org.jspecify.annotations.Nullable;

/** The forms that look like calls but read the binding of the name that they are applied to. */
public enum Reading {
    REPORT,
    REPORT_VALUE,
    OBSERVE,
    TRAJECTORY;

    /** Whether the word can be applied to nothing but a name. The others may also be the names of functions. */
    public boolean requiresName() {
        return this == REPORT || this == REPORT_VALUE;
    }

    public static @Nullable Reading named(String name) {
        return switch (name) {
            case "report" -> REPORT;
            case "report_value" -> REPORT_VALUE;
            case "observe" -> OBSERVE;
            case "trajectory" -> TRAJECTORY;
            default -> null;
        };
    }
}
