package org.eigenscript.net.messages;

import org.eigenscript.heap.values.ScriptError;

/** One header, in byte strings. */
public record Header(String name, String value) {
    /** Raises unless the name and the value can be sent as they are. */
    public static Header checked(String builtin, String name, String value) {
        if (!HeaderText.isName(name)) {
            throw ScriptError.value(builtin + ": '" + HeaderText.value(name) + "' cannot be the name of a header");
        }
        if (!HeaderText.isValue(value)) {
            throw ScriptError.value(
                    builtin + ": the header " + name + " cannot hold a line break or another control character");
        }
        return new Header(name, value);
    }

    public boolean is(String other) {
        return name.equalsIgnoreCase(other);
    }

    /** Whether it says where a message or its connection ends, which is not for a script to say. */
    public boolean isFraming() {
        return is("Content-Length") || is("Transfer-Encoding") || is("Connection");
    }
}
