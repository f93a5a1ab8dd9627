package org.eigenscript.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** The lists in {@code tests/released}, of the names that users' programs may rely on. A list only ever grows. */
public final class Released {
    private Released() {}

    /** Fails if a listed name is no longer offered, or if an offered one is not listed. */
    public static void assertOffers(String list, Collection<String> offered) throws IOException {
        assertOffers(list, offered, _ -> false);
    }

    /** The same, but some names need no line until a release, whose tests run with {@code -Dreleasing}. */
    public static void assertOffers(String list, Collection<String> offered, Predicate<String> mayWait)
            throws IOException {
        boolean isReleasing = System.getProperty("releasing") != null;
        List<String> due = offered.stream()
                .filter(name -> isReleasing || !mayWait.test(name))
                .toList();
        Path file = Path.of("tests", "released", list + ".txt");
        List<String> listed = Files.readAllLines(file);
        assertEquals("", lacking(listed, offered), "these were released, and must keep working");
        assertEquals("", lacking(due, listed), "add these to " + file + " if they are meant to stay for good");
    }

    private static String lacking(Collection<String> wanted, Collection<String> present) {
        return String.join(
                "\n",
                wanted.stream().filter(name -> !present.contains(name)).sorted().toList());
    }
}
