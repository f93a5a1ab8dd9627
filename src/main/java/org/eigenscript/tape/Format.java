package org.eigenscript.tape;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.eigenscript.platform.Bytes;

/** The facts of the tape format that its writer and its reader share. docs/reference/tape.md describes it in full. */
final class Format {
    static final int VERSION = 2;

    /** The language versions whose tapes replay. A release may add one, which new tapes then carry, and drops none. */
    static final List<String> LANGUAGES = List.of("0.40.0");

    static final char HEADER = 'V';
    static final char LINE = 'L';
    static final char SCOPE = 'S';
    static final char ASSIGNMENT = 'A';
    static final char RESULT = 'N';

    /** The result of a builtin that the C implementation leaves live. It skips these records, and the next kind. */
    static final char EXTRA_RESULT = 'X';

    static final char ERROR = 'E';

    static final String ELLIPSIS = Bytes.fromPlatform("…");
    static final String DASH = Bytes.fromPlatform(" — ");

    private Format() {}

    static String message(String text) {
        return "trace: " + text;
    }

    /** Why a file failed, in the operating system's words. */
    static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "No such file or directory";
        }
        if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        }
        String text =
                String.valueOf(failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
        // A stream gives the path first, and then the reason in parentheses.
        int open = text.endsWith(")") ? text.lastIndexOf(" (") : -1;
        return Bytes.fromPlatform(open < 0 ? text : text.substring(open + 2, text.length() - 1));
    }
}
