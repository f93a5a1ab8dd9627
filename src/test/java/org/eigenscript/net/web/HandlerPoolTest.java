package org.eigenscript.net.web;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.Response;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.Pause;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A handler's waits for the disk, with a disk that the test controls. */
class HandlerPoolTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final List<String> events = new CopyOnWriteArrayList<>();

    /** The statuses that requests get, which all queue before the first may run. */
    private List<Integer> serve(BiConsumer<Caller, String> handler, String... targets) {
        Host host = new SystemHost(Map.of(), folder, InputStream.nullInputStream(), err, err);
        try (Vm vm = VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), null)) {
            CompletableFuture<Boolean> queued = new CompletableFuture<>();
            HandlerPool pool = new HandlerPool(vm.mainThread(), Value.NULL, 1, (thread, request) -> {
                queued.join();
                handler.accept(thread, request.target());
                return Response.HEALTHY;
            });
            return Blocking.call(vm.mainThread(), _ -> {
                List<CompletableFuture<Integer>> statuses = Stream.of(targets)
                        .map(target -> CompletableFuture.supplyAsync(
                                () -> {
                                    int status = pool.respond(
                                                    Request.of("GET", target, List.of(), new byte[0]), _ -> true)
                                            .status();
                                    events.add("answered " + target);
                                    return status;
                                },
                                pool))
                        .toList();
                queued.complete(true);
                try {
                    return statuses.stream()
                            .map(status -> status.orTimeout(2, TimeUnit.MINUTES).join())
                            .toList();
                } finally {
                    pool.close();
                }
            });
        }
    }

    private static void write(Caller thread, Pause.Sync sync) {
        try (Pause pause = thread.pauses().pause()) {
            pause.awaitDisk("file", sync);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void writesKeepTheTurnAndTheAnswerWaitsForTheDisk() {
        CompletableFuture<Boolean> otherRan = new CompletableFuture<>();
        serve(
                (thread, target) -> {
                    if (target.equals("/write")) {
                        write(thread, () -> {
                            otherRan.join();
                            events.add("synced");
                        });
                    }
                    events.add("ran " + target);
                    if (target.equals("/other")) {
                        otherRan.complete(true);
                    }
                },
                "/write",
                "/other");
        events.remove("answered /other");
        assertEquals(List.of("ran /write", "ran /other", "synced", "answered /write"), events);
    }

    @Test
    void theDiskComesBeforeAnyOtherWait() {
        serve(
                (thread, _) -> {
                    write(thread, () -> events.add("synced"));
                    Blocking.result(thread, () -> events.add("asked"));
                },
                "/");
        assertEquals(List.of("synced", "asked", "answered /"), events);
    }

    @Test
    void aLostWriteFailsItsRequestAlone() {
        List<Integer> statuses = serve(
                (thread, target) -> {
                    if (!target.equals("/other")) {
                        write(thread, () -> {
                            throw new IOException("No space left on device");
                        });
                    }
                    if (target.equals("/catches")) {
                        assertThrows(ScriptError.class, () -> Blocking.result(thread, () -> events.add("asked")));
                    }
                },
                "/write",
                "/catches",
                "/other");
        assertEquals(List.of(500, 500, 200), statuses);
        assertFalse(events.contains("asked"));
        String log = Bytes.decode(err.toByteArray());
        assertTrue(
                log.contains("In <GET /write>: a write to a store did not reach the disk: No space left on device\n"),
                log);
    }
}
