package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.ops.TextBuffer;
import org.eigenscript.vm.ops.ValueText;

/** Standard output is buffered, and flushed when the program ends. */
final class OutputBuiltins {
    private OutputBuiltins() {}

    @Builtin(name = "print", doc = "Writes the text of `value` and a newline.", effect = READS, pure = true)
    static void print(Caller caller, long value) {
        TextBuffer line = ValueText.buffered(caller, value);
        line.addByte('\n');
        line.writeTo(caller.host().console());
    }

    @Builtin(name = "write", doc = "Writes the text of `value`, with no newline.", effect = READS)
    static void write(Caller caller, long value) {
        ValueText.buffered(caller, value).writeTo(caller.host().console());
    }

    @Builtin(name = "_write_error", doc = "Writes text to standard error, at once.", effect = READS)
    static void writeError(Caller caller, String text) {
        caller.host().console().err(text);
    }

    @Builtin(name = "flush", doc = "Sends on whatever output is still buffered.", effect = READS)
    static void flush(Caller caller) {
        caller.host().console().flush();
    }
}
