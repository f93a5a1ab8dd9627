package org.eigenscript.plot;

/** A chart cannot be drawn as asked. The message is for the script's author. */
public final class Undrawable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Undrawable(String message) {
        super(message, null, false, false);
    }
}
