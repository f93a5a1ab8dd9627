package org.eigenscript.sandbox;

import org.eigenscript.vm.VmFactory;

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
import org.junit.jupiter.params.provider.CsvSource;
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
    @CsvSource(delimiter = ';', textBlock = """
            NUM_ONE; the code can run off its end at byte 0 of main
            NUM_ONE ADD RETURN; the stack underflows at byte 1 of main
            NUM_ONE JUMP_IF_TRUE end NULL end: RETURN; two paths meet with different heights of stack at byte 5 of main
            JUMP nowhere RETURN; a jump lands on no instruction at byte 0 of main
            top: NULL JUMP_BACK top; two paths meet with different heights of stack at byte 0 of main
            CLOSURE f() { POP RETURN } RETURN; the stack underflows at byte 0 of f
            """)
    void refuses(String code, String reason) {
        assertPrints(
                "value\ninvalid chunk descriptor: %s\ninvalid chunk descriptor\n%<s\n".formatted(reason),
                """
                try:
                    vm_run_bytecode of %s
                catch e:
                    print of e.kind
                    print of e.message
                error is (sandbox_run of [%<s, 9]).error
                print of error.message
                print of error.reason
                """.formatted(descriptor(code)));
    }

    /** The scopes of all the passes would take many times the cap. Two loops take turns, with unlike names. */
    @ParameterizedTest
    @ValueSource(strings = {"NULL", "CLOSURE f() { GET_NAME a RETURN }", "GET_NAME eval"})
    void scopesThatAreLeftOpenTakeNoMoreMemory(String kept) {
        String code = """
                CONST 500000
                top: LOOP_ENV_FRESH SET_NAME_LOCAL a LOOP_ENV_FRESH %s SET_NAME_LOCAL b POP
                LOOP_ENV_FRESH LOOP_ENV_END NUM_ONE SUB DUP JUMP_IF_FALSE end JUMP_BACK top
                end: LOOP_ENV_END LOOP_ENV_END GET_NAME a RETURN
                """.formatted(kept);
        for (String tier : List.of("EIGS_JIT_OFF", "EIGS_JIT_EAGER")) {
            assertEquals(
                    new Result(0, "2\n", ""),
                    Scripts.run(
                            "print of (vm_run_bytecode of " + descriptor(code) + ")",
                            Map.of(tier, "1", "EIGS_MAX_HEAP", "4m", "EIGS_HEAP_CHECK", "1")));
        }
    }

    @Test
    void aNameCanBeBoundUnderMillionsOfScopes() {
        String code = """
                CONST 3000000 open: LOOP_ENV_FRESH NUM_ONE SUB DUP JUMP_IF_FALSE opened JUMP_BACK open
                opened: CONST 7 SET_NAME_LOCAL v TRY_BEGIN end close: LOOP_ENV_END JUMP_BACK close end: POP RETURN
                """;
        assertEquals(new Result(0, "7\n", ""), Scripts.run("print of (vm_run_bytecode of " + descriptor(code) + ")"));
    }

    /** Each branch doubles the ways in which the end can be reached. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "LOOP_ENV_FRESH",
                "LOOP_ENV_FRESH CLOSURE f() { RETURN } POP",
                "TRY_BEGIN failed@ JUMP next@ failed@: RETURN",
                "UNOBSERVED_BEGIN UNOBSERVED_BEGIN"
            })
    void anyNumberOfBranchesCanLeaveSomethingOpen(String opening) {
        String branches = IntStream.range(0, 100)
                .mapToObj(i -> ("DUP CONST @ CONST 20 MOD LT JUMP_IF_TRUE next@ " + opening + " next@:")
                        .replace("@", String.valueOf(i)))
                .collect(Collectors.joining(" "));
        assertPrints("0\n", "print of (vm_run_bytecode of " + descriptor("NUM_ZERO " + branches + " RETURN") + ")");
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
            try (Vm vm = VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), Jit::new)) {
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
