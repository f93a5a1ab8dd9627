package org.eigenscript.jit.x64;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Backend;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.Registers;
import org.junit.jupiter.api.Test;

/** Holds the encoder to the bytes of GNU as: those in {@code encodings.txt}, and those of the sequences here. */
class X64EncoderTest {
    private static final List<String> GENERAL =
            List.of("rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15".split(" ", -1));

    private record Row(String operation, String assembly, String bytes) {}

    private static List<Row> rows() throws IOException {
        try (InputStream table = X64EncoderTest.class.getResourceAsStream("encodings.txt")) {
            return new String(table.readAllBytes(), StandardCharsets.US_ASCII)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split("\\|", -1))
                    .map(cells -> new Row(cells[0].strip(), cells[1].strip(), cells[2].strip()))
                    .toList();
        }
    }

    @Test
    void everyRowEncodesToItsBytes() throws IOException {
        assertAll(rows().stream()
                .map(row -> () -> assertEquals(
                        row.bytes(),
                        encode(List.of("LABEL", row.operation())),
                        row.operation() + " should be " + row.assembly())));
    }

    @Test
    void everyOperationHasARow() throws IOException {
        assertEquals(
                EnumSet.allOf(LowOp.class),
                rows().stream().map(row -> parse(row.operation()).op).collect(Collectors.toSet()));
    }

    @Test
    void aForwardJumpHasFourBytesOfDistance() {
        assertEquals(
                "e9 0a 00 00 00 48 39 c8 0f 84 01 00 00 00 c3",
                encode(List.of("JUMP", "BRANCH a=rax b=rcx", "RETURN_FROM_HELPER", "LABEL")));
    }

    @Test
    void aBackwardJumpIsShortWhileItReaches() {
        assertEquals("c3 ".repeat(126) + "eb 80", jumpBackOver(126));
        assertEquals("c3 ".repeat(127) + "e9 7c ff ff ff", jumpBackOver(127));
    }

    private static String jumpBackOver(int bytes) {
        List<String> code = new ArrayList<>(List.of("LABEL"));
        code.addAll(Collections.nCopies(bytes, "RETURN_FROM_HELPER"));
        code.add("JUMP");
        return encode(code);
    }

    @Test
    void aLoopStartsOnASixteenByteBoundary() {
        assertEquals(
                "c3 0f 1f 84 00 00 00 00 00 0f 1f 80 00 00 00 00 eb fe",
                encode(List.of("RETURN_FROM_HELPER", "LOOP_LABEL", "JUMP")));
    }

    @Test
    void equalLiteralsShareTheirBytes() {
        assertEquals(
                "48 23 05 09 00 00 00 48 0b 0d 02 00 00 00 66 90 00 00 00 00 01 00 00 00",
                encode(List.of("AND d=rax a=rax immediate=0x100000000", "OR d=rcx a=rcx immediate=0x100000000")));
    }

    @Test
    void aJumpToNowhereIsRefused() {
        assertThrows(IllegalStateException.class, () -> encode(List.of("JUMP")));
    }

    private static String encode(List<String> operations) {
        Backend.Encoder encoder = new X64Backend().newEncoder();
        operations.forEach(operation -> encoder.encode(parse(operation)));
        return HexFormat.ofDelimiter(" ").formatHex(encoder.finish());
    }

    /** Every operation has the same label. */
    private static Instruction parse(String text) {
        String[] words = text.split(" ", -1);
        Instruction instruction = new Instruction(LowOp.valueOf(words[0]));
        instruction.label = 0;
        for (int i = 1; i < words.length; i++) {
            String[] field = words[i].split("=", 2);
            switch (field[0]) {
                case "d" -> instruction.d = register(field[1]);
                case "a" -> instruction.a = register(field[1]);
                case "b" -> instruction.b = register(field[1]);
                case "index" -> instruction.index = register(field[1]);
                case "immediate" -> instruction.immediate = Long.decode(field[1]);
                case "offset" -> instruction.offset = Integer.parseInt(field[1]);
                case "width" -> instruction.width = Integer.parseInt(field[1]);
                case "condition" -> instruction.condition = Condition.valueOf(field[1]);
                default -> throw new IllegalArgumentException(words[i]);
            }
        }
        return instruction;
    }

    private static int register(String name) {
        return name.startsWith("xmm")
                ? Registers.FIRST_FLOAT + Integer.parseInt(name.substring(3))
                : GENERAL.indexOf(name);
    }
}
