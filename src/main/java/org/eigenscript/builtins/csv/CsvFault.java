package org.eigenscript.builtins.csv;

/** What is wrong with a file, for its reader. A script gets it as a thrown string, after the file's name. */
final class CsvFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    CsvFault(String message) {
        super(message, null, false, false);
    }

    CsvFault(int line, String message) {
        this("line " + line + ": " + message);
    }
}
