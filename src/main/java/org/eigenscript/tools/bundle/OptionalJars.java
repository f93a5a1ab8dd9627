package org.eigenscript.tools.bundle;

import java.util.List;
import java.util.stream.Stream;

/** The jars beside the command's that only some programs can use. A bundle carries every jar that is not named here. */
enum OptionalJars {
    NETWORK(List.of("netty-"), "net"),
    DATABASES(List.of("postgresql-", "sqlite-jdbc-"), "sql"),
    EDITORS(List.of("org.eclipse.lsp4j", "gson-", "error_prone_annotations-"));

    private static final String BUILTINS = "org.eigenscript.builtins.";

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<String> prefixes;

    /** The packages of the builtins that use them. */
    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> users;

    OptionalJars(List<String> prefixes, String... users) {
        this.prefixes = prefixes;
        this.users = packages(users);
    }

    /** The full names of packages of builtins. */
    static List<String> packages(String... names) {
        return Stream.of(names).map(name -> BUILTINS + name).toList();
    }

    static boolean isNeeded(String jar, Program program) {
        for (OptionalJars group : values()) {
            if (group.prefixes.stream().anyMatch(jar::startsWith)) {
                return group.users.stream().anyMatch(program::canUse);
            }
        }
        return true;
    }
}
