package org.eigenscript.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.sandbox.Assembly.Sample;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.vm.Options;
import org.eigenscript.vm.Session;
import org.eigenscript.vm.Vm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackBytecodeTest {
    static List<Sample> samples() {
        return Assembly.samples();
    }

    private static void assertPrints(String expected, String source) {
        for (Map<String, String> mode : List.of(Scripts.INTERPRETED, Scripts.COMPILED)) {
            assertEquals(new Result(0, expected, ""), Scripts.run(source, mode));
        }
    }

    private static String descriptor(String code) {
        return Assembly.of(code).descriptor();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void givesItsResult(Sample sample) {
        String source = "chunk is " + descriptor(sample.code()) + "\n";
        String expected = sample.expected() + "\n";
        if (!sample.needsTrust()) {
            source += "print of (sandbox_run of [chunk, 1000]).result\n";
            expected += expected;
        }
        assertPrints(expected, source + "print of (vm_run_bytecode of chunk)");
    }

    @Test
    void theSamplesCoverEveryOpcode() {
        Set<StackOp> unused = EnumSet.allOf(StackOp.class);
        samples().stream()
                .flatMap(sample -> Assembly.of(sample.code()).tree().stream())
                .flatMap(chunk -> chunk.lines.stream())
                .filter(line -> !line.isLabel())
                .forEach(line -> unused.remove(line.op()));
        assertEquals(Set.of(), unused);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "NUM_ONE",
                "NUM_ONE ADD RETURN",
                "NUM_ONE JUMP_IF_TRUE end NULL end: RETURN",
                "JUMP nowhere RETURN",
                "top: NULL JUMP_BACK top",
                "top: LOOP_ENV_FRESH JUMP_BACK top",
                "top: UNOBSERVED_BEGIN JUMP_BACK top",
                "CLOSURE f() { POP RETURN } RETURN"
            })
    void refuses(String code) {
        assertPrints(
                "null\ninvalid chunk descriptor\n",
                "print of (vm_run_bytecode of %s)\nprint of (sandbox_run of [%<s, 9]).error.message"
                        .formatted(descriptor(code)));
    }

    @Test
    void closuresCanCaptureMoreThanOneScopeObjectHolds() {
        List<String> names = IntStream.range(0, 700).mapToObj(i -> "v" + i).toList();
        String code = "CLOSURE f() { NUM_ONE %s CLOSURE g() { NUM_ZERO %s RETURN } RETURN } CALL 0 CALL 0 RETURN"
                .formatted(
                        names.stream().map(name -> "SET_NAME " + name).collect(Collectors.joining(" ")),
                        names.stream().map(name -> "GET_NAME " + name + " ADD").collect(Collectors.joining(" ")));
        assertPrints("700\n", "print of (vm_run_bytecode of " + descriptor(code) + ")");
    }

    @Test
    void anInterruptOfTheCallerEndsItsSandbox() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SystemHost host = new SystemHost(Scripts.COMPILED, Path.of("."), InputStream.nullInputStream(), out, out);
        String forever = descriptor("GET_NAME print NULL CALL 1 POP top: JUMP_BACK top");
        assertTimeoutPreemptively(Scripts.PATIENCE, () -> {
            try (Vm vm = new Vm(host, Options.of(host), new BuiltinTable(), List.of(), Jit::new)) {
                Session session = new Session(vm);
                CompletableFuture<Long> run = CompletableFuture.supplyAsync(
                        () -> session.runEntry(Source.of("entry", "sandbox_run of [" + forever + ", 1e15]")));
                while (out.size() == 0) {
                    Thread.sleep(1);
                    host.console().flush();
                }
                session.interrupt();
                assertEquals(Session.FAILED, run.get());
                assertEquals(0, vm.tearDown().totalBytes());
            }
        });
        host.console().flush();
        assertTrue(out.toString(ISO_8859_1).startsWith("null\nError line 1: interrupted\n"), out.toString(ISO_8859_1));
    }

    @Test
    void loopsRunAsMachineCode() {
        String code = """
                CLOSURE f(xs|sum) {
                  NUM_ZERO SET_LOCAL 1 POP GET_LOCAL 0 ITER_SETUP
                  top: ITER_NEXT end GET_LOCAL 1 ADD SET_LOCAL 1 POP LOOP_CAP_CHECK end JUMP_BACK top
                  end: GET_LOCAL 1 RETURN
                } GET_NAME range CONST 500000 CALL 1 CALL 1 RETURN
                """;
        Result result = Scripts.run(
                "print of (vm_run_bytecode of " + descriptor(code) + ")",
                Map.of("EIGS_JIT_EAGER", "1", "EIGS_STATS", "1"));
        assertEquals("124999750000\n", result.stdout());
        for (String counter : List.of("interpreted_instructions", "native_exits")) {
            String count = result.stderr().strip().replaceAll(".*\"" + counter + "\": (\\d+).*", "$1");
            assertTrue(Long.parseLong(count) < 1000, result.stderr());
        }
    }
}
