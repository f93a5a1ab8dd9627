package org.eigenscript.heap.values;

/** An error that a script can catch. It has no Java stack trace: the VM adds the script's own while it unwinds. */
public class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorKind kind;
    private final String text;

    public ScriptError(ErrorKind kind, String text) {
        super(text, null, false, false);
        this.kind = kind;
        this.text = text;
    }

    public final ErrorKind kind() {
        return kind;
    }

    /** The message, one char per byte. */
    public final String text() {
        return text;
    }

    public static ScriptError type(String text) {
        return new ScriptError(ErrorKind.TYPE_MISMATCH, text);
    }

    public static ScriptError value(String text) {
        return new ScriptError(ErrorKind.VALUE, text);
    }

    public static ScriptError range(String text) {
        return new ScriptError(ErrorKind.INDEX_RANGE, text);
    }

    public static ScriptError limit(String text) {
        return new ScriptError(ErrorKind.LIMIT, text);
    }

    public static ScriptError io(String text) {
        return new ScriptError(ErrorKind.IO, text);
    }
}
