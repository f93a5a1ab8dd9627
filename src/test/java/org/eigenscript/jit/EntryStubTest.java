package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.CacheFlush;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.jit.routines.StubWriter;
import org.eigenscript.testing.Legs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Enters each target's stubs from a C program under QEMU, spoils every register that the target offers, and leaves again. */
class EntryStubTest {
    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void theStubsKeepTheCallingConvention(String target, @TempDir Path folder) throws Exception {
        CrossTools tools = new CrossTools(target, folder);
        Files.writeString(folder.resolve("caller.c"), CrossTools.resource("caller.c"));
        Files.writeString(folder.resolve("half.s"), CrossTools.resource(target + "/caller.s"));
        tools.gnu("gcc", "-Wall", "-Werror", "-Wa,--noexecstack", "-o", "caller", "caller.c", "half.s", "-ldl");

        Backend backend = Legs.backend(target);
        Registers registers = backend.registers();
        List<Integer> offered = new ArrayList<>(new LowCode(backend).allocatable());
        offered.addAll(registers.constants());
        offered.addAll(List.of(registers.scratch(), registers.frame()));
        for (Stub entry : List.of(Stub.ENTER, Stub.REENTER)) {
            assertEquals("result " + NativeContext.STOPPED + ", stack out of line by 0\n", call(tools, entry, offered));
        }

        // The check can fail: on a target whose callers own some float registers, spoiling them all is noticed.
        if (registers.floats().stream().anyMatch(number -> number >= Registers.FIRST_FLOAT + 16)) {
            List<Integer> floats = IntStream.range(Registers.FIRST_FLOAT, Registers.COUNT)
                    .boxed()
                    .toList();
            assertTrue(call(tools, Stub.ENTER, floats).contains("changed"));
        }
    }

    private static String call(CrossTools tools, Stub entry, List<Integer> spoiled) throws Exception {
        Backend backend = Legs.backend(tools.target());
        List<Integer> starts = new ArrayList<>();
        byte[] stubs = StubWriter.assemble(backend, false, starts);
        Map<Stub, Integer> offsets = new EnumMap<>(Stub.class);
        for (Stub stub : Stub.values()) {
            offsets.put(stub, starts.get(offsets.size()));
        }
        LowCode spoiler = new LowCode(backend);
        spoiled.forEach(register -> spoiler.constant(register, 0x0BAD_0BAD_0BADL));
        spoiler.inContext(LowOp.JUMP_INDIRECT, NativeContext.stub(Stub.STOP));
        byte[] body = spoiler.encode();
        int start = (stubs.length + 15) & -16;
        Files.write(
                tools.folder().resolve("code"),
                ByteBuffer.allocate(start + body.length)
                        .put(stubs)
                        .put(start, body)
                        .array());

        CacheFlush flush = Objects.requireNonNullElse(backend.cacheFlush("Linux"), new CacheFlush(null, "-", false));
        List<String> arguments = new ArrayList<>(List.of("caller", "code"));
        if (!Targets.isHost(backend)) {
            arguments.addAll(0, List.of("-L", "/usr/" + tools.triple()));
        }
        for (int number : List.of(
                offsets.get(entry),
                start,
                offsets.get(Stub.STOP),
                NativeContext.TARGET,
                NativeContext.stub(Stub.STOP))) {
            arguments.add(Integer.toString(number));
        }
        arguments.addAll(List.of(Objects.requireNonNullElse(flush.library(), "-"), flush.function()));
        return tools.run("qemu-" + tools.target(), arguments);
    }
}
