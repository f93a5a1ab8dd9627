package org.eigenscript.vm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a rerun keeps. {@code CodeRouteTest} shows what it forgets. */
class RerunTest {
    @TempDir
    Path folder;

    private Vm vm() {
        SystemHost host = new SystemHost(
                Scripts.COMPILED, folder, InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        return VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), Jit::new);
    }

    private static List<Long> compilations(Vm vm) {
        return List.of(vm.requireTier().compiledFunctions(), vm.requireTier().deoptimizations());
    }

    @Test
    void hotCodeStaysNativeAndIsNotCompiledAgain() throws IOException {
        Files.writeString(folder.resolve("sums.eigs"), """
                total is 0
                define add(n) as:
                    total is total + (abs of n)
                    return total
                """);
        Source source = Source.of("script", """
                import sums
                names is ["a", "bc"]
                define size(i) as:
                    return len of names[i % 2]
                i is 0
                loop while i < 1000:
                    last is sums.add of (size of i)
                    i is i + 1
                last
                """);
        Vm vm = vm();
        try (Rerun script = new Rerun(vm, source, vm, Assertions::fail)) {
            for (int run = 0; run < 30; run++) {
                assertEquals("1500", script.run());
            }
            List<Long> compiled = compilations(vm);
            long interpreted = vm.mainThread().interpretedInstructions();
            long exits = vm.mainThread().nativeExits;
            long runs = 100;
            for (int run = 0; run < runs; run++) {
                assertEquals("1500", script.run());
            }
            assertEquals(compiled, compilations(vm));
            assertTrue(vm.mainThread().interpretedInstructions() - interpreted < 30 * runs, vm.statistics());
            assertTrue(vm.mainThread().nativeExits - exits < 30 * runs, vm.statistics());
        }
    }

    @Test
    void theCyclesOfEarlierRunsAreCollected() {
        Vm vm = vm();
        try (Rerun script = new Rerun(
                vm, Source.of("script", "ring is [zeros of 1000]\nappend of [ring, ring]\n1"), vm, Assertions::fail)) {
            for (int run = 0; run < 5000; run++) {
                assertEquals("1", script.run());
            }
            assertTrue(vm.space().pool.peakBytes() < 4 << 20, vm.statistics());
        }
    }
}
