package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.Operations;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each encoder to the bytes that GNU as makes of the assembly in its target's {@code encodings.txt}. */
class EncodingsTest {
    /** Each row is assembled at a multiple of this, and its length goes in the last word before the next. */
    private static final int SLOT = 128;

    private record Row(String operation, String assembly) {}

    private static List<Row> rows(String target) throws IOException {
        return CrossTools.resource(target + "/encodings.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\\|", -1))
                .map(cells -> new Row(cells[0].strip(), cells[1].strip()))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void everyOperationHasARow(String target) throws IOException {
        assertEquals(
                EnumSet.allOf(LowOp.class),
                rows(target).stream()
                        .map(row -> Operations.parse(row.operation()).op)
                        .collect(Collectors.toSet()));
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void everyRowHasTheBytesOfGnuAs(String target, @TempDir Path folder) throws Exception {
        List<Row> rows = rows(target);
        byte[] assembled = assemble(new CrossTools(target, folder), rows);
        ByteBuffer words = ByteBuffer.wrap(assembled).order(ByteOrder.LITTLE_ENDIAN);
        List<Executable> checks = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            int end = i * SLOT + words.getInt((i + 1) * SLOT - Integer.BYTES);
            String expected = HexFormat.ofDelimiter(" ").formatHex(assembled, i * SLOT, end);
            checks.add(() -> assertEquals(
                    expected,
                    Operations.encode(Legs.backend(target), List.of("LABEL", row.operation())),
                    row.operation() + " should be " + row.assembly()));
        }
        assertAll(checks);
    }

    private static byte[] assemble(CrossTools tools, List<Row> rows) throws Exception {
        StringBuilder source = new StringBuilder(CrossTools.resource(tools.target() + "/prelude.s"));
        for (int i = 0; i < rows.size(); i++) {
            source.append("1: " + rows.get(i).assembly() + "\n9:\n");
            source.append(".org " + ((i + 1) * SLOT - Integer.BYTES) + "\n.long 9b - 1b\n");
        }
        Files.writeString(tools.folder().resolve("rows.s"), source);
        tools.gnu("as", "-o", "rows.o", "rows.s");
        tools.gnu("ld", "-e", "0", "-o", "rows", "rows.o");
        tools.gnu("objcopy", "-O", "binary", "-j", ".text", "rows", "rows.bin");
        return Files.readAllBytes(tools.folder().resolve("rows.bin"));
    }
}
