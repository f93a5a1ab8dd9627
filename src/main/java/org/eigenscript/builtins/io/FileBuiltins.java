package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.STRING;

import java.io.IOException;
import java.util.List;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;

/** A relative path starts from the working directory; a call that changes something gives 1, or 0 when it fails. */
final class FileBuiltins {
    private FileBuiltins() {}

    @Builtin(
            name = "read_text",
            tape = TapeRole.RECORDED,
            effect = READS,
            doc = "The text of a file of at most 1 GiB, up to any zero byte; \"\" when it cannot be read.")
    static long readText(Caller caller, String path) {
        byte[] bytes = Inputs.file(caller, "read_text", path, 1);
        return bytes == null ? Strings.empty(caller.heap()) : Numbers.stringOfBytes(caller.heap(), bytes);
    }

    @Builtin(
            name = "read_bytes",
            tape = TapeRole.RECORDED,
            doc = "A list of the bytes of a file of at most 1 GiB; null when it cannot be read.",
            effect = READS)
    static long readBytes(Caller caller, String path) {
        byte[] bytes = Inputs.file(caller, "read_bytes", path, Long.BYTES);
        return bytes == null ? Value.NULL : Numbers.listOfBytes(caller, bytes);
    }

    @Builtin(
            name = "read_bytes_buf",
            tape = TapeRole.RECORDED_BUFFER,
            effect = READS,
            doc =
                    "A buffer of the bytes of a file; null when it cannot be read. A file over `max_bytes` (10 MiB unless given, at most 512 MiB) raises `io`.")
    static long readBuffer(Caller caller, @Window("path or [path, max_bytes]") long arguments, int count) {
        BufferRequest request = BufferRequest.of(arguments, count);
        if (request == null) {
            return Value.NULL;
        }
        long size = caller.host().fileSize(request.path());
        if (size > request.cap()) {
            throw request.overCap(Long.toString(size));
        }
        byte[] bytes = Inputs.start(caller, "read_bytes_buf", request.path(), Double.BYTES, request.cap() + 1);
        if (bytes != null && bytes.length > request.cap()) {
            throw request.overCap("at least " + bytes.length);
        }
        return bytes == null ? Value.NULL : Numbers.bufferOfBytes(caller, bytes);
    }

    @Builtin(
            name = "write_text",
            doc = "Creates or replaces a file.",
            effect = READS,
            usage = "write_text: expected [path, text]")
    static boolean writeText(
            Caller caller,
            @Param(error = "write_text: expected two strings") String path,
            @Param(value = STRING, error = "write_text: expected two strings") long text) {
        return write(caller, path, Strings.bytes(text), false);
    }

    @Builtin(
            name = "write_bytes",
            effect = READS,
            doc =
                    "Writes a list or a buffer of bytes, after the file's own if `append` is not 0. Returns their number, or 0 when it fails.",
            usage = "write_bytes: expected [path, data] (optionally [path, data, append])")
    static int writeBytes(
            Caller caller,
            @Param(error = "write_bytes: expected a string path as its first argument") String path,
            @Param(
                            value = {LIST, BUFFER},
                            error = "write_bytes: expected a list of byte values or a buffer as its second argument")
                    long data,
            @Param(optional = true) long append) {
        for (int i = 0; caller.isStrict() && Value.isList(data) && i < Lists.size(data); i++) {
            if (!Value.isNumber(Lists.get(data, i))) {
                throw ScriptError.type("write_bytes: expected every element to be a number");
            }
        }
        byte[] bytes = Numbers.bytes(caller.heap(), data);
        return write(caller, path, bytes, Numbers.orZero(append) != 0) ? bytes.length : 0;
    }

    static boolean write(Caller caller, String path, byte[] bytes, boolean append) {
        return Blocking.call(caller, host -> {
            if (path.startsWith("/dev/")) {
                // The file may be standard output or standard error, where what was printed comes first.
                host.console().flush();
            }
            try {
                host.writeFile(path, bytes, append);
                return true;
            } catch (IOException refused) {
                return false;
            }
        });
    }

    @Builtin(
            name = "file_exists",
            tape = TapeRole.RECORDED,
            doc = "1 if `path` names a file or a directory; otherwise 0.",
            effect = READS)
    static boolean exists(Caller caller, String path) {
        return caller.host().exists(path);
    }

    @Builtin(
            name = "is_dir",
            tape = TapeRole.RECORDED,
            doc = "1 if `path` names a directory; otherwise 0.",
            effect = READS)
    static boolean isDirectory(Caller caller, String path) {
        return caller.host().isDirectory(path);
    }

    @Builtin(
            name = "ls",
            tape = TapeRole.RECORDED,
            effect = READS,
            doc =
                    "The names in a directory that do not start with a dot, in no particular order; `[]` when it cannot be read.")
    static long list(Caller caller, String path) {
        List<String> names;
        try {
            names = caller.host().list(path);
        } catch (IOException unreadable) {
            names = List.of();
        }
        Heap heap = caller.heap();
        long list = Numbers.heldList(caller, names.size());
        for (String name : names) {
            if (!name.startsWith(".")) {
                Lists.addToFresh(heap, list, Strings.of(heap, name));
            }
        }
        return heap.retain(list);
    }

    @Builtin(
            name = "mkdir",
            tape = TapeRole.RECORDED,
            doc = "Makes a directory and its parents. One that exists counts as made.",
            effect = READS)
    static boolean makeDirectory(Caller caller, String path) {
        return caller.host().makeDirectories(path);
    }

    @Builtin(
            name = "mktemp",
            doc = "Makes an empty temporary file and returns its path; \"\" when it fails.",
            effect = READS)
    static String makeTemporary(Caller caller) {
        try {
            return caller.host().makeTemporaryFile();
        } catch (IOException refused) {
            return "";
        }
    }

    @Builtin(name = "rm", doc = "Removes a file.", effect = READS, usage = "rm: expected a string path")
    static boolean unlink(Caller caller, String path) {
        return caller.host().unlink(path);
    }

    @Builtin(
            name = "remove_file",
            doc = "Removes a file or an empty directory.",
            effect = READS,
            usage = "remove_file: expected a string path")
    static boolean remove(Caller caller, String path) {
        return caller.host().delete(path);
    }

    @Builtin(
            name = "rename",
            doc = "Renames in one step, replacing any file at `new_path`.",
            effect = READS,
            usage = "rename: expected [old_path, new_path]")
    static boolean rename(
            Caller caller,
            @Param(error = "rename: expected two string paths") String oldPath,
            @Param(error = "rename: expected two string paths") String newPath) {
        return caller.host().rename(oldPath, newPath);
    }

    @Builtin(name = "getcwd", tape = TapeRole.RECORDED, doc = "The working directory.", effect = READS)
    static String workingDirectory(Caller caller) {
        return caller.host().workingDirectory();
    }

    @Builtin(
            name = "chdir",
            doc = "Changes the working directory, for later files and programs.",
            effect = READS,
            usage = "chdir: expected a string path")
    static boolean changeDirectory(Caller caller, String path) {
        return caller.host().changeDirectory(path);
    }
}
