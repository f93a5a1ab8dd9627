package org.eigenscript.repl;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.Bytes;

/** A program on a pseudo-terminal of its own, as its controlling terminal. It needs only the C library and a shell. */
final class Pty implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int O_RDWR = 2;
    private static final int SIGINT = 2;
    private static final int SIGKILL = 9;
    private static final int POSIX_SPAWN_SETSIGDEF = 4;
    private static final int POSIX_SPAWN_SETSID = System.getProperty("os.name").startsWith("Mac") ? 0x400 : 0x80;

    /** More than any C library needs for its spawn attributes or a set of signals. */
    private static final int STRUCT_BYTES = 1024;

    /** The first terminal that the leader of a session opens becomes the one whose Ctrl-C reaches it. */
    private static final String SHELL =
            "exec <>\"$1\" >&0 2>&0 && cd \"$2\" && shift 2 && stty rows 50 cols 100 && exec \"$@\"";

    private final Arena arena = Arena.ofAuto();
    private final int master;
    private final int process;
    private final StringBuilder output = new StringBuilder();
    private int seen;
    private boolean hasEnded;
    private boolean isReaped;

    Pty(Path directory, Map<String, String> environment, List<String> command) {
        master = callInt("posix_openpt", O_RDWR);
        assertEquals(0, callInt("grantpt", master));
        assertEquals(0, callInt("unlockpt", master));
        String terminal = ((MemorySegment) call("ptsname", ADDRESS, master))
                .reinterpret(STRUCT_BYTES)
                .getString(0);
        List<String> arguments = new ArrayList<>(List.of("sh", "-c", SHELL, "sh", terminal, directory.toString()));
        arguments.addAll(command);
        List<String> variables = new ArrayList<>(List.of("PATH=" + System.getenv("PATH")));
        environment.forEach((name, value) -> variables.add(name + "=" + value));
        process = spawn(arguments, variables);
        Thread.ofPlatform().daemon().start(this::collect);
    }

    private int spawn(List<String> arguments, List<String> variables) {
        MemorySegment attributes = arena.allocate(STRUCT_BYTES, Long.BYTES);
        MemorySegment signals = arena.allocate(STRUCT_BYTES, Long.BYTES);
        MemorySegment id = arena.allocate(JAVA_INT);
        callInt("posix_spawnattr_init", attributes);
        // A build that runs in the background ignores SIGINT, and would pass that on.
        callInt("sigaddset", signals, SIGINT);
        callInt("posix_spawnattr_setsigdefault", attributes, signals);
        assertEquals(0, callInt("posix_spawnattr_setflags", attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF));
        assertEquals(
                0,
                callInt(
                        "posix_spawn",
                        id,
                        arena.allocateFrom("/bin/sh"),
                        MemorySegment.NULL,
                        attributes,
                        array(arguments),
                        array(variables)));
        callInt("posix_spawnattr_destroy", attributes);
        return id.get(JAVA_INT, 0);
    }

    private MemorySegment array(List<String> texts) {
        MemorySegment array = arena.allocate(ADDRESS, texts.size() + 1L);
        for (int i = 0; i < texts.size(); i++) {
            array.setAtIndex(ADDRESS, i, arena.allocateFrom(texts.get(i)));
        }
        return array;
    }

    private void collect() {
        MemorySegment buffer = arena.allocate(4096);
        for (long count; (count = (long) call("read", JAVA_LONG, master, buffer, buffer.byteSize())) > 0; ) {
            synchronized (this) {
                output.append(Bytes.decode(buffer.asSlice(0, count).toArray(JAVA_BYTE)));
                notifyAll();
            }
        }
        synchronized (this) {
            hasEnded = true;
            notifyAll();
        }
    }

    void type(String keys) {
        byte[] bytes = keys.getBytes(UTF_8);
        assertEquals((long) bytes.length, call("write", JAVA_LONG, master, arena.allocateFrom(JAVA_BYTE, bytes), (long)
                bytes.length));
    }

    /** Waits for some output that no earlier call has passed, and returns all up to its end. */
    synchronized String await(String text) throws InterruptedException {
        String bytes = Bytes.fromPlatform(text);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (output.indexOf(bytes, seen) < 0) {
            if (hasEnded || System.nanoTime() > deadline) {
                fail(("no '" + text + "' in: " + output.substring(seen)).replace("\033", "\\e"));
            }
            wait(100);
        }
        int start = seen;
        seen = output.indexOf(bytes, seen) + bytes.length();
        return Bytes.toPlatform(output.substring(start, seen));
    }

    synchronized String transcript() {
        return Bytes.toPlatform(output.toString());
    }

    /** Waits for the program to exit by itself. */
    synchronized int exitStatus() throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!hasEnded) {
            assertTrue(System.nanoTime() < deadline, this::transcript);
            wait(100);
        }
        int status = reap();
        assertEquals(0, status & 0x7F, "the signal that killed it");
        return status >> 8;
    }

    private int reap() {
        MemorySegment status = arena.allocate(JAVA_INT);
        assertEquals(process, callInt("waitpid", process, status, 0));
        isReaped = true;
        return status.get(JAVA_INT, 0);
    }

    @Override
    public void close() {
        if (!isReaped) {
            callInt("kill", process, SIGKILL);
            reap();
        }
        callInt("close", master);
    }

    private static int callInt(String function, Object... arguments) {
        return (int) call(function, JAVA_INT, arguments);
    }

    private static Object call(String function, MemoryLayout result, Object... arguments) {
        MemoryLayout[] layouts = Arrays.stream(arguments)
                .map(argument ->
                        argument instanceof Integer ? JAVA_INT : argument instanceof Long ? JAVA_LONG : ADDRESS)
                .toArray(MemoryLayout[]::new);
        Linker linker = Linker.nativeLinker();
        try {
            return linker.downcallHandle(
                            linker.defaultLookup().findOrThrow(function), FunctionDescriptor.of(result, layouts))
                    .invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException(function, e);
        }
    }
}
