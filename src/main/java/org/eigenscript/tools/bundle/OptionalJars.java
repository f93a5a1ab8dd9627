package org.eigenscript.tools.bundle;

import java.util.List;

/** The jars beside the command's that only some programs can use. A bundle carries every jar that is not named here. */
enum OptionalJars {
    NETWORK(List.of("netty-"), List.of("net")),
    DATABASES(List.of("postgresql-", "sqlite-jdbc-"), List.of("sql")),
    EDITORS(List.of("org.eclipse.lsp4j", "gson-", "error_prone_annotations-"), List.of());

    private static final String BUILTINS = "org.eigenscript.builtins.";

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<String> prefixes;

    /** The packages of the builtins that use them. */
    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> users;

    OptionalJars(List<String> prefixes, List<String> users) {
        this.prefixes = prefixes;
        this.users = List.copyOf(users.stream().map(name -> BUILTINS + name).toList());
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
