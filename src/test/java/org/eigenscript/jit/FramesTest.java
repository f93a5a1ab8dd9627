package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.CallFrame.Field;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.junit.jupiter.api.Test;

/** Stops one script at the same call in each tier, and compares every field of every frame on its stack. */
class FramesTest {
    /** The two functions of the table are long, and get frames of their own; the others are inlined. */
    private static final String SCRIPT =
            """
            define leaf(name) as:
                return env_get of name
            define packed(parts) as:
                return leaf of parts[0]
            define bare(left, name) as:
                if left == 0:
                    return packed of [name, left]
                LONG_BRANCH
                return table[(left >> 1) % 2] of [left - 1, name]
            define wrapped(left, name) as:
                if left == 0:
                    return packed of [name, left]
                LONG_BRANCH
                return [table[(left >> 1) % 2] of [left - 1, name]]
            table is [wrapped, bare]
            names is ["OTHER", "STOP_HERE"]
            for i in range of 100:
                bare of [7, names[i == 99]]
            """.replace("LONG_BRANCH", "if left < 0:" + "\n        print of left".repeat(100));

    /** A field is held in a form that does not depend on addresses. */
    private static Map<Field, Object> describe(VmThread thread, long frame) {
        Map<Field, Object> fields = new EnumMap<>(Field.class);
        for (Field field : Field.values()) {
            long address = frame + field.offset;
            long bits = field.bytes == Long.BYTES ? Memory.getLong(address) : Memory.getInt(address);
            fields.put(
                    field,
                    switch (field) {
                        case FUNCTION -> thread.functionName(bits);
                        case CALLER, DEPTH, PC -> bits;
                        // Only machine code reads these.
                        case RETURN, POSITION -> "any";
                    });
        }
        return fields;
    }

    /** Outermost first. */
    private static List<Long> frames(VmThread thread) {
        List<Long> frames = new ArrayList<>();
        for (long frame = thread.stack().top; frame != thread.stack().base(); frame = CallFrame.caller(frame)) {
            frames.addFirst(frame);
        }
        return frames;
    }

    private static List<Map<Field, Object>> interpretedFrames() {
        List<Map<Field, Object>> described = new ArrayList<>();
        stop(false, (thread, jit) -> frames(thread).forEach(frame -> described.add(describe(thread, frame))));
        return described;
    }

    @Test
    void aNativeFrameHasTheFieldsOfTheInterpretedOneAtItsDepth() {
        List<Map<Field, Object>> expected = interpretedFrames();
        stop(true, (thread, jit) -> {
            int depth = 1;
            int builtByMachineCode = 0;
            for (long frame : frames(thread)) {
                Map<Field, Object> actual = describe(thread, frame);
                if (CallFrame.isNative(frame)) {
                    assertNotEquals(0, CallFrame.returnAddress(frame));
                    Site.Frame outermost = jit.sites.of(frame).frame;
                    while (outermost.parent != null) {
                        outermost = outermost.parent;
                    }
                    actual.put(Field.PC, (long) outermost.pc);
                }
                long caller = CallFrame.caller(frame);
                if (depth > 1 && CallFrame.isNative(caller)) {
                    // A native caller's frame has a size of its own.
                    assertEquals((long) jit.stride(caller), actual.get(Field.CALLER));
                    actual.put(Field.CALLER, expected.get(depth - 1).get(Field.CALLER));
                    builtByMachineCode++;
                }
                assertEquals(expected.get(depth - 1), actual);
                depth += 1 + (CallFrame.isNative(frame) ? jit.inlinedFrames(frame) : 0);
            }
            assertEquals(expected.size(), depth - 1);
            assertTrue(builtByMachineCode >= 3, "too few native calls to show anything");
            assertTrue(frames(thread).size() < expected.size(), "nothing was inlined");
        });
    }

    @Test
    void discardedCodeLeavesTheFramesThatTheInterpreterWouldHave() {
        List<Map<Field, Object>> expected = interpretedFrames();
        stop(true, (thread, jit) -> {
            assertTrue(CallFrame.isNative(thread.stack().top));
            jit.invalidateAll(thread);
            List<Long> frames = frames(thread);
            assertEquals(expected.size(), frames.size());
            for (int i = 0; i < frames.size(); i++) {
                assertFalse(CallFrame.isNative(frames.get(i)));
                Map<Field, Object> actual = describe(thread, frames.get(i));
                // A frame stays where it is, so it may lie further from its caller than it needs to.
                Object least = expected.get(i).get(Field.CALLER);
                assertTrue((long) actual.put(Field.CALLER, least) >= (long) least);
                assertEquals(expected.get(i), actual);
            }
        });
    }

    /** Runs the script, with an inspection inside its last call of {@code env_get}. Nothing may leak afterwards. */
    private static void stop(boolean compiles, BiConsumer<VmThread, Jit> inspection) {
        Host host = mock(
                Host.class,
                delegatesTo(new SystemHost(
                        compiles ? Scripts.COMPILED : Scripts.INTERPRETED,
                        Path.of("."),
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        OutputStream.nullOutputStream())));
        Jit[] jit = new Jit[1];
        int[] stops = new int[1];
        VmFactory.TierFactory tiers = owner -> jit[0] = new Jit(owner);
        try (Vm vm = VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), compiles ? tiers : null)) {
            doAnswer(call -> {
                        stops[0]++;
                        inspection.accept(vm.mainThread(), jit[0]);
                        return null;
                    })
                    .when(host)
                    .env("STOP_HERE");
            assertEquals(0, MainScript.run(vm, Source.of("frames.eigs", SCRIPT)));
            assertEquals(1, stops[0]);
            assertEquals(0, vm.tearDown().totalBytes());
        }
    }
}
