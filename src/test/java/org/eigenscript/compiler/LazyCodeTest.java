package org.eigenscript.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.CompilerLock;
import org.eigenscript.bytecode.Disassembler;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Packed;
import org.eigenscript.bytecode.SavedUnit;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.gc.CycleCollector;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.modules.BuiltinIndex;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Code that is made late, or read back, is the code that compiling at once gives. */
class LazyCodeTest {
    private static final Library BUILTINS = new BuiltinIndex(new BuiltinTable());

    /** The fields of a chunk that {@link #describe} covers in its own way, or that differ from one heap to the next. */
    private static final Set<String> DESCRIBED_APART =
            Set.of("constants", "names", "lines", "columns", "unobserved", "value", "namespace", "source");

    private final Space space = new Space(new HeapOptions(1L << 30, true, false), CycleCollector::new);
    private final Heap heap = new Heap(space);

    /** Counts the steps of parsing and compiling. */
    private static final class Counting implements Library {
        int steps;

        @Override
        public long builtin(String name) {
            return BUILTINS.builtin(name);
        }

        @Override
        public boolean runsNoScript(String name) {
            return BUILTINS.runsNoScript(name);
        }

        @Override
        public boolean mayBind(String name) {
            return BUILTINS.mayBind(name);
        }

        @Override
        public void checkStop() {
            steps++;
        }
    }

    @AfterEach
    void close() {
        space.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"SCRIPT", "IMPORTED"})
    void everyProgramOfOursGetsTheSameCodeInEachWay(UnitKind kind) throws Exception {
        int compared = 0;
        for (Path file : programs()) {
            Source source = Source.of(file.toString(), Bytes.decode(Files.readAllBytes(file)));
            Unit unit;
            try {
                unit = new Unit(source, kind, BUILTINS);
            } catch (SyntaxException meant) {
                continue;
            }
            long globals = Namespaces.create(heap, Value.NULL);
            String expected =
                    describe(chunkOf(new Compiler(heap, unit, kind, needsOf(unit), globals, globals, 0).compile()));

            SavedUnit saved = new SavedUnit();
            assertEquals(expected, describe(load(new Unit(source, kind, BUILTINS, saved), kind)), "late: " + file);

            Counting library = new Counting();
            SavedUnit reread = throughBytes(saved);
            Unit outline = new Unit(source, kind, library, reread);
            assertEquals(0, library.steps, file.toString());
            assertEquals(List.copyOf(unit.imports), List.copyOf(outline.imports));
            assertEquals(List.copyOf(unit.loadedPaths), List.copyOf(outline.loadedPaths));
            assertEquals(List.copyOf(unit.builtins), List.copyOf(outline.builtins));
            assertEquals(unit.hasSaturatedLiteral(), outline.hasSaturatedLiteral());
            assertEquals(expected, describe(load(outline, kind)), "saved: " + file);
            assertFalse(reread.hasGrown(), "some function was not saved: " + file);
            compared++;
        }
        assertTrue(compared > 300, "found only " + compared);
    }

    @Test
    void aFunctionHasNoCodeUntilItIsWanted() {
        Chunk top = load(
                new Unit(Source.of("t", "define f(x) as:\n    return x\n"), UnitKind.SCRIPT, BUILTINS),
                UnitKind.SCRIPT);
        Chunk placeholder = inner(top).getFirst();
        assertNotNull(placeholder.deferred);
        assertEquals(0, placeholder.code.length);
        assertNull(filled(placeholder).deferred);
    }

    @Test
    void savedCodeIsReadWithoutParsing() throws Exception {
        Source source = Source.of("t", "define f(x) as:\n    return [x + y for y in x]\n");
        SavedUnit saved = new SavedUnit();
        describe(load(new Unit(source, UnitKind.SCRIPT, BUILTINS, saved), UnitKind.SCRIPT));
        Counting library = new Counting();
        describe(load(new Unit(source, UnitKind.SCRIPT, library, throughBytes(saved)), UnitKind.SCRIPT));
        assertEquals(0, library.steps);
    }

    @Test
    void needsThatGrowLaterDoNotChangeAFunction() throws Exception {
        Unit unit = new Unit(Source.of("t", "define f(x) as:\n    y is x\n"), UnitKind.SCRIPT, BUILTINS);
        String expected = describe(load(unit, UnitKind.SCRIPT));
        Needs needs = needsOf(unit);
        Chunk top = load(unit, UnitKind.SCRIPT, needs);
        needs.traceEverything();
        assertEquals(expected, describe(top));
    }

    private static List<Path> programs() throws IOException {
        List<Path> found = new ArrayList<>();
        for (String folder : List.of("src/main/resources/lib", "tests/eigs", "examples")) {
            try (Stream<Path> files = Files.walk(Path.of(folder))) {
                files.filter(file -> file.toString().endsWith(".eigs")).forEach(found::add);
            }
        }
        return found;
    }

    private static SavedUnit throughBytes(SavedUnit saved) {
        Packed.Writer out = new Packed.Writer();
        saved.write(out);
        return new SavedUnit(new Packed.Reader(Packed.ofBytes(out.finish().toBytes())));
    }

    private static Needs needsOf(Unit unit) {
        Needs needs = new Needs();
        needs.add(unit.needs, false);
        UnobservedFunctions.mark(needs, List.of(unit), Set.of());
        return needs;
    }

    private Chunk load(Unit unit, UnitKind kind) {
        return load(unit, kind, needsOf(unit));
    }

    private Chunk load(Unit unit, UnitKind kind, Needs needs) {
        return chunkOf(
                new LazyCode(unit, kind, needs, Namespaces.create(heap, Value.NULL), 0, new CompilerLock()).load(heap));
    }

    private Chunk chunkOf(long function) {
        return Chunk.ofFunction(space, function);
    }

    private Chunk filled(Chunk chunk) {
        if (chunk.deferred != null) {
            chunk.deferred.fill(heap, chunk);
        }
        return Chunk.of(space, chunk.value);
    }

    private List<Chunk> inner(Chunk chunk) {
        return Arrays.stream(chunk.constants)
                .filter(constant -> Value.is(constant, Kind.CHUNK))
                .mapToObj(constant -> Chunk.of(space, constant))
                .toList();
    }

    /** Fills every placeholder. Fields are found by reflection, so that a new one that is not saved fails here. */
    private String describe(Chunk chunk) throws IllegalAccessException {
        StringBuilder text = new StringBuilder();
        for (Chunk inner : inner(chunk)) {
            text.append(describe(filled(inner)));
        }
        for (Field field : Chunk.class.getDeclaredFields()) {
            field.setAccessible(true);
            if (!Modifier.isStatic(field.getModifiers()) && !DESCRIBED_APART.contains(field.getName())) {
                text.append(field.getName())
                        .append('=')
                        .append(plain(field.get(chunk)))
                        .append('\n');
            }
        }
        for (long constant : chunk.constants) {
            text.append(Value.isHeap(constant) ? Disassembler.constant(space, constant) : constant)
                    .append(Value.isString(constant) ? Strings.text(constant) : "")
                    .append(' ');
        }
        for (int pc = 0; pc < chunk.code.length; pc += Op.at(chunk.code, pc).length(chunk.code, pc)) {
            text.append('\n').append(List.of(chunk.line(pc), chunk.column(pc), chunk.unobservedDepth(pc)));
            for (int index = 0; index < Math.min(chunk.registers, 16); index++) {
                text.append(chunk.names.variable(Operand.register(index), pc))
                        .append(chunk.names.slots(Operand.register(index), pc));
            }
        }
        return text.append(chunk.names.enclosingSlots(0)).append('\n').toString();
    }

    private static String plain(@Nullable Object value) {
        return switch (value) {
            case int[] numbers -> Arrays.toString(numbers);
            case Feedback feedback -> feedback.calls.length + " sites";
            case null, default -> String.valueOf(value);
        };
    }
}
