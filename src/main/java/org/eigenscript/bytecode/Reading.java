package org.eigenscript.bytecode;

import org.jspecify.annotations.Nullable;

/** The forms that look like calls but read the binding of the name that they are applied to. */
public enum Reading {
    REPORT,
    REPORT_VALUE,
    OBSERVE,
    TRAJECTORY;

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
