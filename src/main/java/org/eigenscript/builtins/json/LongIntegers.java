package org.eigenscript.builtins.json;

/** What a reader does with an integer whose digits would change if it became a number and were written again. */
public enum LongIntegers {
    REFUSE,
    ROUND,
    /** Gives its digits as a string. */
    TEXT,
    /** Gives them as finished JSON, for a value that is only to be written again. */
    RAW
}
