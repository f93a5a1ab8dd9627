package org.eigenscript.tape;

import java.util.List;
import org.eigenscript.platform.Bytes;

/** The facts of the tape format that its writer and its reader share. docs/reference/tape.md describes it in full. */
final class Format {
    static final int VERSION = 3;

    /** It has no records of modules or of effects, and has some of calls with bad arguments. */
    static final int FIRST_VERSION = 2;

    /** The language versions whose tapes replay. A release may add one, which new tapes then carry, and drops none. */
    static final List<String> LANGUAGES = List.of("0.40.0");

    /** The record that the first version has for a builtin whose role is {@code RECORDED_TEXT}. */
    static final String FIRST_TEXT_RECORD = "read_bytes";

    static final char HEADER = 'V';
    static final char LINE = 'L';
    static final char SCOPE = 'S';
    static final char ASSIGNMENT = 'A';

    /** An assignment to a global, from outside the top level that it belongs to. */
    static final char OUTER_ASSIGNMENT = 'G';

    static final char DECLARATION = 'D';
    static final char END_OF_BLOCKS = 'U';
    static final char FILE = 'F';
    static final char RESULT = 'N';

    /** The result of a builtin that the C implementation leaves live. */
    static final char EXTRA_RESULT = 'X';

    static final char ERROR = 'E';

    /** An answer that the search for a module got from the file system. */
    static final char MODULE = 'M';

    static final String ELLIPSIS = Bytes.fromPlatform("…");
    static final String DASH = Bytes.fromPlatform(" — ");

    private Format() {}

    static String message(String text) {
        return "trace: " + text;
    }
}
