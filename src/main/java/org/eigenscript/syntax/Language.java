package org.eigenscript.syntax;

/** Which language this is. */
public final class Language {
    public static final String VERSION = "0.40.0";

    private Language() {}
}
