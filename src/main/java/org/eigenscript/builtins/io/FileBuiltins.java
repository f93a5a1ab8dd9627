package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.STRING;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;

/**
 * A relative path starts from the working directory; a call that fails raises `io` with the path and the system's reason,
 * and one that changes something otherwise gives true.
 */
final class FileBuiltins {
    private FileBuiltins() {}

    @Builtin(
            name = "read_text",
            tape = TapeRole.RECORDED,
            effect = READS,
            doc =
                    "The text of a file of at most 1 GiB. One that is longer than `max_bytes`, which is at most 512 MiB, raises `io`.")
    static long readText(Caller caller, @Window(ReadRequest.SHAPES) long arguments, int count) {
        byte[] bytes = ReadRequest.of("read_text", arguments, count, ReadRequest.NO_CAP)
                .read(caller, 1);
        return Strings.of(caller.heap(), bytes, 0, bytes.length);
    }

    @Builtin(name = "read_bytes", tape = TapeRole.RECORDED, doc = "The same, as a list of bytes.", effect = READS)
    static long readBytes(Caller caller, @Window(ReadRequest.SHAPES) long arguments, int count) {
        ReadRequest request = ReadRequest.of("read_bytes", arguments, count, ReadRequest.NO_CAP);
        return Numbers.listOfBytes(caller, request.read(caller, Long.BYTES));
    }

    @Builtin(
            name = "read_bytes_buf",
            tape = TapeRole.RECORDED_BUFFER,
            effect = READS,
            doc = "The same, as a buffer of bytes. `max_bytes` is 10 MiB unless it is given.")
    static long readBuffer(Caller caller, @Window(ReadRequest.SHAPES) long arguments, int count) {
        ReadRequest request = ReadRequest.of("read_bytes_buf", arguments, count, ReadRequest.BUFFER_CAP);
        return Numbers.bufferOfBytes(caller, request.read(caller, Double.BYTES));
    }

    @Builtin(name = "write_text", tape = TapeRole.WRITE, doc = "Creates or replaces a file.", effect = READS)
    static boolean writeText(Caller caller, String path, @Param(STRING) long text) {
        return new FileCall("write_text", path).write(caller, Strings.bytes(text), false);
    }

    @Builtin(
            name = "write_bytes",
            tape = TapeRole.WRITE,
            effect = READS,
            doc = "Writes a list or a buffer of bytes, after the file's own if `append` is true. Returns their number.")
    static int writeBytes(
            Caller caller, String path, @Param({LIST, BUFFER}) long data, @Param(optional = true) double append) {
        FileCall file = new FileCall("write_bytes", path);
        for (int i = 0; Value.isList(data) && i < Lists.size(data); i++) {
            caller.heap().checkStop(i);
            long item = Lists.get(data, i);
            if (!Value.isNumber(item)) {
                throw ScriptError.type(
                        "write_bytes: item " + i + " must be a number (got " + Value.typeName(item) + ")");
            }
        }
        byte[] bytes = Numbers.bytes(caller.heap(), data);
        file.write(caller, bytes, append != 0);
        return bytes.length;
    }

    @Builtin(
            name = "file_exists",
            tape = TapeRole.RECORDED,
            doc = "Whether `path` names a file or a directory.",
            effect = READS)
    static boolean exists(Caller caller, String path) {
        FileCall file = new FileCall("file_exists", path);
        return caller.host().exists(file.path());
    }

    @Builtin(name = "is_dir", tape = TapeRole.RECORDED, doc = "Whether `path` names a directory.", effect = READS)
    static boolean isDirectory(Caller caller, String path) {
        FileCall file = new FileCall("is_dir", path);
        return caller.host().isDirectory(file.path());
    }

    @Builtin(
            name = "is_file",
            tape = TapeRole.EXTRA,
            doc = "Whether `path` leads to a regular file, and not to a directory, a pipe or a device.",
            effect = READS)
    static boolean isFile(Caller caller, String path) {
        FileCall file = new FileCall("is_file", path);
        return caller.host().isFile(file.path());
    }

    @Builtin(
            name = "ls",
            tape = TapeRole.RECORDED,
            effect = READS,
            doc = "The names in a directory that do not start with a dot, sorted by their bytes.")
    static long list(Caller caller, String path) {
        FileCall directory = new FileCall("ls", path);
        List<String> names;
        try {
            names = new ArrayList<>(caller.host().list(path));
        } catch (IOException e) {
            throw directory.failure("list", e);
        }
        names.sort(null);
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
        return new FileCall("mkdir", path).change(caller, "make", host -> host.makeDirectories(path));
    }

    @Builtin(
            name = "mktemp",
            tape = TapeRole.EFFECT,
            doc = "Makes an empty temporary file and returns its path.",
            effect = READS)
    static String makeTemporary(Caller caller) {
        try {
            return caller.host().makeTemporaryFile();
        } catch (IOException e) {
            throw ScriptError.io("mktemp: cannot make a temporary file: " + FileErrors.reason(e));
        }
    }

    @Builtin(name = "rm", tape = TapeRole.EFFECT, doc = "The same as `remove_file`.", effect = READS)
    static boolean rm(Caller caller, String path) {
        return new FileCall("rm", path).change(caller, "remove", host -> host.delete(path));
    }

    @Builtin(
            name = "remove_file",
            tape = TapeRole.EFFECT,
            doc = "Removes a file or an empty directory.",
            effect = READS)
    static boolean remove(Caller caller, String path) {
        return new FileCall("remove_file", path).change(caller, "remove", host -> host.delete(path));
    }

    @Builtin(
            name = "rename",
            tape = TapeRole.EFFECT,
            doc = "Renames in one step, replacing any file at `new_path`.",
            effect = READS)
    static boolean rename(Caller caller, String oldPath, String newPath) {
        FileCall from = new FileCall("rename", oldPath);
        return new FileCall("rename", newPath)
                .change(caller, "rename '" + from.path() + "' to", host -> host.rename(oldPath, newPath));
    }

    @Builtin(name = "getcwd", tape = TapeRole.RECORDED, doc = "The working directory.", effect = READS)
    static String workingDirectory(Caller caller) {
        return caller.host().workingDirectory();
    }

    @Builtin(
            name = "chdir",
            tape = TapeRole.EFFECT,
            doc = "Changes the working directory, for later files and programs.",
            effect = READS)
    static boolean changeDirectory(Caller caller, String path) {
        return new FileCall("chdir", path).change(caller, "enter", host -> host.changeDirectory(path));
    }
}
