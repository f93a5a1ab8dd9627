package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Everyday loops whose cost must grow no faster than they do. Machine instructions and allocations are counted, never time. */
class GrowthTest {
    private static final String PIECE = "\"" + "0123456789".repeat(5) + "\"";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "text is text + piece + piece",
                "text is f\"{text}{piece}\"",
                "box.text is box.text + piece + piece",
                "box.items[0] += piece",
                "box.items[i % 1] is box.items[i % 1] + piece",
                "box[key] is f\"{box[key]}{piece}\"",
                "shared is shared + piece + piece"
            })
    void appendingSeldomCopies(String statement) {
        String source = """
                shared is ""
                define build(piece, key) as:
                    local text is ""
                    local box is {"text": "", "items": [""]}
                    for i in range of 3000:
                        %s
                build of [%s, "text"]
                """.formatted(statement, PIECE);
        // Machine code leaves it to Java to allocate a long string.
        assumeTrue(Targets.find(null) != null, "no back end for this machine");
        Measured.run(source, Scripts.INTERPRETED).assertBelow("native_exits", 300);
    }

    @Test
    void aLongStringThatThreadsShareSeldomCopies() {
        String source = """
                inbox is channel of null
                worker is spawn of [recv, inbox]
                text is "x" * 200000
                for i in range of 3000:
                    text += "line"
                send of [inbox, 1]
                thread_join of worker
                print of (len of text)
                """;
        Measured run = Measured.run(source, Scripts.PORTABLE);
        assertEquals("212000\n", run.stdout());
        run.assertBelow("allocations", 1_000);
    }

    @Test
    void aKeyThatComesAndGoesTakesTheSameWorkEachTime() {
        Legs.needEmulator();
        String source = """
                table is {}
                for i in range of 3000:
                    table[f"k{i}"] is i
                for i in range of 1000:
                    table["busy" + ""] is i
                    dict_remove of [table, "busy"]
                """;
        Measured.run(source, Map.of("EIGS_JIT_OFF", "1", "EIGS_JIT_EAGER", "1", "EIGS_JIT_EMULATE", "1"))
                .assertBelow("machine_instructions", 3_500_000);
    }
}
