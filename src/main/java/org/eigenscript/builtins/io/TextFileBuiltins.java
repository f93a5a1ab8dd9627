package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.STRING;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.tasks.Resources;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.ops.TextBuffer;

/** What the modules that read and write text files are built on. A {@code name} is the module's function, for messages. */
final class TextFileBuiltins {

    private TextFileBuiltins() {}

    @Builtin(
            name = "_text_bytes",
            tape = TapeRole.RECORDED_TEXT,
            doc = "The bytes of a file, as a string.",
            effect = READS)
    static long bytes(Caller caller, String name, long path) {
        FileCall file = FileCall.of(name, path);
        try {
            return Numbers.stringOfBytes(caller.heap(), Inputs.file(caller, name, file.path(), 1, file::open));
        } catch (IOException e) {
            throw file.failure("read", e);
        }
    }

    @Builtin(
            name = "_text_decode",
            doc = "A file's bytes as UTF-8. Throws if they are not of the encoding.",
            effect = READS)
    static long decode(Caller caller, String path, @Param(STRING) long bytes, String encoding) {
        TextDecoder decoder = new TextDecoder(encoding);
        TextBuffer text = new TextBuffer(caller.heap());
        InputStream source = streamOf(bytes);
        int length = 0;
        try {
            for (byte[] piece = decoder.next(source); piece != null; piece = decoder.next(source)) {
                text.checkStop();
                length += piece.length;
                if (decoder.changesBytes()) {
                    text.add(piece, 0, piece.length);
                }
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        if (decoder.fault() != null) {
            // Reading it as lines finds the line of the fault, and throws.
            return lines(caller, path, bytes, encoding);
        }
        if (decoder.changesBytes()) {
            return text.string();
        }
        int end = Strings.length(bytes);
        return length == end ? caller.heap().retain(bytes) : Strings.slice(caller.heap(), bytes, end - length, end);
    }

    @Builtin(name = "_text_lines", doc = "The same, cut at every line break; `[]` for no text.", effect = READS)
    static long lines(Caller caller, String path, @Param(STRING) long bytes, String encoding) {
        Heap heap = caller.heap();
        LineReader reader = new LineReader(path, encoding);
        InputStream source = streamOf(bytes);
        long lines = Numbers.heldList(caller, 0);
        try {
            for (boolean hasMore = true; hasMore; ) {
                hasMore = reader.addLines(heap, source, lines);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        String fault = reader.fault();
        if (fault != null) {
            throw caller.thrown(caller.hold(Strings.of(heap, fault)));
        }
        if (reader.hasRest() || Lists.size(lines) > 0) {
            Lists.addToFresh(heap, lines, reader.takeRest(heap));
        }
        return heap.retain(lines);
    }

    /** The bytes of a string that outlives the stream. */
    private static InputStream streamOf(long string) {
        return new InputStream() {
            private final int end = Strings.length(string);
            private int at;

            @Override
            public int read() {
                return at < end ? Strings.byteAt(string, at++) : -1;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                int count = Math.min(length, end - at);
                Memory.read(Strings.data(string) + at, bytes, offset, count);
                at += count;
                return count == 0 && length > 0 ? -1 : count;
            }
        };
    }

    @Builtin(name = "_lines_open", doc = "A handle for `_lines_next`. It does not touch the file.", effect = READS)
    static long open(Caller caller, String name, long path, String encoding) {
        return Resources.handleOf(caller, new OpenLines(FileCall.of(name, path), encoding));
    }

    @Builtin(
            name = "_lines_next",
            tape = TapeRole.EXTRA,
            doc = "A list of the next lines; then null, or a message if the rest is not text.",
            effect = READS)
    static long next(Caller caller, long handle) {
        // A tape stops its check of the arguments here.
        caller.host();
        OpenLines lines = Resources.find(caller, handle, OpenLines.class);
        if (lines == null) {
            throw ScriptError.type(
                    "next_line: the reader must come from open_lines (got " + Value.typeName(handle) + ")");
        }
        return lines.next(caller);
    }

    @Builtin(name = "_text_append", tape = TapeRole.WRITE, doc = "Adds to the end of a file.", effect = READS)
    static boolean append(Caller caller, String name, long path, @Param(STRING) long text) {
        return FileCall.of(name, path).write(caller, Strings.bytes(text), true);
    }

    @Builtin(name = "_text_replace", tape = TapeRole.EFFECT, doc = "Replaces a file in one step.", effect = READS)
    static boolean replace(Caller caller, String name, long path, @Param(STRING) long text) {
        FileCall file = FileCall.of(name, path);
        byte[] bytes = Strings.bytes(text);
        return file.change(caller, "write", host -> host.replaceFile(file.path(), bytes));
    }
}
