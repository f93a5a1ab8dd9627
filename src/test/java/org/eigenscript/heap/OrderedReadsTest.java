package org.eigenscript.heap;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A reader of a shared list or dict must read its count or shape before its storage. Only the accessors and the JIT's
 * lowering order those reads. No test on x86-64 or under an emulator sees one that is out of order, so this reads the source.
 */
class OrderedReadsTest {
    private static final Path SOURCE = Path.of("src", "main", "java", "org", "eigenscript");
    private static final Pattern ORDERED_FIELD =
            Pattern.compile("\\b(Lists|Dicts|Shapes)\\.(COUNT|SHAPE|ITEMS|VALUES|KEYS)\\b");

    @Test
    void onlyTheHeapAndTheJitKnowWhereCountsAndStorageLie() throws IOException {
        Set<String> packages = new TreeSet<>();
        try (Stream<Path> files = Files.walk(SOURCE)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (ORDERED_FIELD.matcher(Files.readString(file)).find()) {
                    packages.add(SOURCE.relativize(file).getName(0).toString());
                }
            }
        }
        assertEquals(Set.of("heap", "jit"), packages);
    }
}
