package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.bytecode.Disassembler;
import org.eigenscript.jit.backend.x64.X64Backend;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.GraphText;
import org.eigenscript.jit.lower.MachineCode;
import org.eigenscript.jit.opt.Optimizer;
import org.eigenscript.testing.Legs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Holds each listing of docs/internals/one-function.md to what the product makes of the page's own script. */
class OneFunctionPageTest {
    private static final Path PAGE = Path.of("docs", "internals", "one-function.md");
    private static final Pattern BLOCK = Pattern.compile("^```\\w*\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);

    /** A row of machine code: its offset, an instruction or bytes, and the operation if one starts there. */
    private static final Pattern ROW = Pattern.compile("( +[0-9a-f]+)  (?:.*? # 0x[0-9a-f]+ +|.{40} |.*)(.*)");

    private enum Listing {
        SCRIPT,
        OUTPUT,
        BYTECODE,
        GRAPH,
        OPTIMISED_GRAPH,
        MACHINE_CODE
    }

    private final List<String> blocks = new ArrayList<>();

    @BeforeEach
    void readPage() throws IOException {
        BLOCK.matcher(Files.readString(PAGE)).results().forEach(block -> blocks.add(block.group(1)));
        assertEquals(Listing.values().length, blocks.size(), "every listing on the page needs a test");
    }

    @SuppressWarnings("EnumOrdinal")
    private String shown(Listing listing) {
        return blocks.get(listing.ordinal());
    }

    private WarmFunction power(Map<String, String> env) {
        return new WarmFunction("power", shown(Listing.SCRIPT), env);
    }

    @Test
    void theOutputAndTheBytecodeAreCurrent() {
        try (WarmFunction power = power(Map.of())) {
            assertEquals(shown(Listing.OUTPUT), power.output());
            assertEquals(shown(Listing.BYTECODE), Disassembler.text(power.vm.space(), power.chunk));
        }
    }

    @Test
    void bothGraphsAreCurrent() {
        try (WarmFunction power = power(Map.of())) {
            Graph graph = power.graph();
            GraphText text = new GraphText(graph);
            assertEquals(shown(Listing.GRAPH), text.print());
            Optimizer.run(graph);
            assertEquals(shown(Listing.OPTIMISED_GRAPH), text.print());
        }
    }

    /** It needs neither an x86-64 processor nor any tool. */
    @Test
    void theOperationsAndTheirOffsetsAreCurrent() {
        assertEquals(withoutInstructions(shown(Listing.MACHINE_CODE)), withoutInstructions(machineCode(Map.of())));
    }

    @Test
    void theInstructionsAreCurrent() {
        String objdump = "x86_64-linux-gnu-objdump";
        Legs.need(Path.of("/usr/bin", objdump).toFile().canExecute(), objdump);
        assertEquals(shown(Listing.MACHINE_CODE), machineCode(Map.of("PATH", "/usr/bin")));
    }

    /** The code is encoded and never run. */
    private String machineCode(Map<String, String> env) {
        try (WarmFunction power = power(env)) {
            Graph graph = power.graph();
            Optimizer.run(graph);
            X64Backend backend = new X64Backend();

            AtomicInteger sites = new AtomicInteger();
            MachineCode machine = new MachineCode(graph, backend, _ -> sites.getAndIncrement());
            String title = JitLog.title(power.chunk, Graph.FUNCTION_ENTRY);
            return new Assembly(power.vm.host).of(title, machine, backend).stripTrailing() + "\n";
        }
    }

    /** Drops the column that holds objdump's instructions or, without objdump, the bytes. */
    private static String withoutInstructions(String listing) {
        StringBuilder rest = new StringBuilder();
        for (String line : listing.lines().toList()) {
            Matcher row = ROW.matcher(line);
            if (!row.matches()) {
                rest.append(line).append('\n');
            } else if (!row.group(2).isEmpty()) {
                rest.append(row.group(1)).append("  ").append(row.group(2)).append('\n');
            }
        }
        return rest.toString();
    }
}
