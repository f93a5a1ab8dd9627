package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.StoppableInput;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.jspecify.annotations.Nullable;

/** A command is a list of strings, a program and its arguments, which no shell ever sees. */
final class ProcessBuiltins {
    private static final int STANDARD_INPUT = 0;
    private static final int STANDARD_OUTPUT = 1;
    private static final int STANDARD_ERROR = 2;

    private static final String WRITE_TYPES = "proc_write: expected [number fd, string]";

    private ProcessBuiltins() {}

    @Builtin(
            name = "exec_capture",
            tape = TapeRole.REFUSED,
            effect = READS,
            doc =
                    "Runs `command`, or `[command, seconds]` with a time limit, and returns `[status, output]`. The status is 127 when the program cannot be run, and -2 when it is killed for time. Output over 256 MiB raises `limit`.")
    static long capture(Caller caller, @Param(LIST) long command) {
        boolean timed = Lists.size(command) == 2 && Value.isList(Lists.get(command, 0));
        long limit = timed ? Lists.get(command, 1) : Value.of(-1);
        if (!Value.isNumber(limit)) {
            throw ScriptError.type("exec_capture: seconds must be a number (got " + Value.typeName(limit) + ")");
        }
        double seconds = Value.number(limit);
        List<String> words = words("exec_capture", timed ? Lists.get(command, 0) : command);
        ProcessCapture capture;
        try {
            capture = new ProcessCapture(
                    caller.host().start(words), Inputs.room(caller.heap(), 1, ProcessCapture.MAX_OUTPUT_BYTES) + 1);
        } catch (IOException notRun) {
            return outcome(caller, ChildProcesses.NOT_RUN, new byte[0]);
        }
        int status = (int) Blocking.interruptibly(caller, host -> (long) capture.await(seconds));
        Inputs.requireRoom(
                caller.heap(), "exec_capture: the output", capture.length(), 1, ProcessCapture.MAX_OUTPUT_BYTES);
        return outcome(caller, status, capture.output());
    }

    private static long outcome(Caller caller, int status, byte[] output) {
        Heap heap = caller.heap();
        long pair = caller.hold(Numbers.list(heap, status));
        Lists.addToFresh(heap, pair, Strings.of(heap, output, 0, output.length));
        return heap.retain(pair);
    }

    private static List<String> words(String builtin, long command) {
        if (Lists.size(command) == 0) {
            throw ScriptError.type(builtin + ": the command must name a program (got an empty list)");
        }
        List<String> words = new ArrayList<>();
        for (int i = 0; i < Lists.size(command); i++) {
            long item = Lists.get(command, i);
            if (!Value.isString(item)) {
                throw ScriptError.type(builtin + ": item " + i + " of the command must be a string (got "
                        + Value.typeName(item) + ")");
            }
            String word = Strings.text(item);
            if (word.indexOf('\0') >= 0) {
                throw ScriptError.value(builtin + ": item " + i + " of the command has a zero byte");
            }
            // The JVM can pass only text to a program, and would replace the other bytes.
            if (!Bytes.fromPlatform(Bytes.toPlatform(word)).equals(word)) {
                throw ScriptError.value(builtin + ": item " + i + " of the command is not valid UTF-8");
            }
            words.add(word);
        }
        return words;
    }

    @Builtin(
            name = "proc_spawn",
            tape = TapeRole.REFUSED,
            effect = READS,
            doc = "Starts `command` and returns `[pid, in_fd, out_fd]`. Close both pipes and wait for the pid.")
    static long spawn(Caller caller, @Param(LIST) long command) {
        List<String> words = words("proc_spawn", command);
        try {
            return Numbers.list(
                    caller.heap(), children(caller).add(caller.host().start(words), caller.pauses()));
        } catch (IOException notRun) {
            return Numbers.list(caller.heap(), children(caller).addUnstarted());
        }
    }

    @Builtin(
            name = "proc_write",
            tape = TapeRole.REFUSED,
            effect = READS,
            usage = "proc_write: expected [fd, string]",
            doc =
                    "Sends `text` to a program at once, and returns its length; -1 when the pipe is closed. Numbers 1 and 2 are the script's own output and error.")
    static int write(Caller caller, @Param(error = WRITE_TYPES) double fd, @Param(error = WRITE_TYPES) String text) {
        OutputStream pipe = children(caller).writeEnd((int) fd);
        try {
            return Blocking.call(caller, host -> send(host.console(), (int) fd, pipe, text)) ? text.length() : -1;
        } catch (IOException closed) {
            return -1;
        }
    }

    private static boolean send(Console console, int fd, @Nullable OutputStream pipe, String text) throws IOException {
        if (pipe != null) {
            pipe.write(Bytes.encode(text));

        } else if (fd == STANDARD_OUTPUT) {
            console.out(text);
            console.flush();
        } else if (fd == STANDARD_ERROR) {
            console.err(text);
        } else {
            return false;
        }
        return true;
    }

    @Builtin(
            name = "proc_read_line",
            tape = TapeRole.REFUSED,
            effect = READS,
            doc =
                    "The next line that a program prints, without its newline; null at the end. Number 0 is the script's own input.")
    static long readLine(Caller caller, double fd) {
        StoppableInput pipe = readEnd(caller, "proc_read_line", fd);
        Console console = caller.host().console();
        byte[] line = Inputs.line(
                caller,
                "proc_read_line",
                ProcessCapture.MAX_OUTPUT_BYTES,
                most -> pipe == null ? console.readLine(most) : pipe.readLine(console, most));
        return line == null ? Value.NULL : Strings.of(caller.heap(), line, 0, line.length);
    }

    @Builtin(
            name = "proc_read",
            tape = TapeRole.REFUSED,
            effect = READS,
            doc = "Waits for output and returns what has arrived, up to `max_bytes`; null at the end.")
    static long read(Caller caller, double fd, double maxBytes) {
        byte[] bytes = receive(caller, "proc_read", fd, (int) maxBytes);
        return bytes.length == 0 ? Value.NULL : Strings.of(caller.heap(), bytes, 0, bytes.length);
    }

    @Builtin(
            name = "proc_read_buf",
            tape = TapeRole.REFUSED,
            doc = "As `proc_read`, but gives a buffer.",
            effect = READS)
    static long readBuffer(Caller caller, double fd, double maxBytes) {
        byte[] bytes = receive(caller, "proc_read_buf", fd, (int) maxBytes);
        return bytes.length == 0 ? Value.NULL : Numbers.bufferOfBytes(caller, bytes);
    }

    /** Null for standard input. */
    private static @Nullable StoppableInput readEnd(Caller caller, String builtin, double fd) {
        StoppableInput pipe = children(caller).readEnd((int) fd);
        if (pipe == null && fd != STANDARD_INPUT) {
            throw ScriptError.value(builtin + ": " + NumberText.inMessage(fd) + " is no pipe that is open for reading");
        }
        return pipe;
    }

    private static byte[] receive(Caller caller, String builtin, double fd, int most) {
        if (most < 1) {
            throw ScriptError.value(builtin + ": max_bytes must be 1 or more (got " + most + ")");
        }
        StoppableInput pipe = readEnd(caller, builtin, fd);
        return Blocking.call(
                caller, host -> pipe == null ? host.console().read(most) : pipe.read(host.console(), most));
    }

    @Builtin(name = "proc_close", tape = TapeRole.REFUSED, doc = "Closes a pipe, if it is open.", effect = READS)
    static void close(Caller caller, double fd) {
        AutoCloseable end = children(caller).removeEnd((int) fd);
        if (end != null) {
            Blocking.call(caller, host -> {
                ChildProcesses.closeQuietly(end);
                return true;
            });
        }
    }

    @Builtin(
            name = "proc_wait",
            tape = TapeRole.REFUSED,
            effect = READS,
            usage = "proc_wait: expected a numeric pid",
            doc =
                    "Waits for a program and returns its status, or 128 plus the signal that ended it; -1 for an unknown `pid`.")
    static int await(Caller caller, double pid) {
        ChildProcesses children = children(caller);
        return (int) Blocking.interruptibly(caller, host -> {
            host.console().show();
            return (long) children.await((long) pid);
        });
    }

    private static ChildProcesses children(Caller caller) {
        return caller.state(ChildProcesses.class, ChildProcesses::new);
    }
}
