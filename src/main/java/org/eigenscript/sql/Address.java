package org.eigenscript.sql;

import java.nio.file.Path;
import org.eigenscript.platform.Host;

/** Where a database is. */
@FunctionalInterface
interface Address {
    String SQLITE = "sqlite:";
    String MEMORY = SQLITE + ":memory:";

    Session open() throws SqlFailure;

    static Address of(String url, Host host) throws SqlFailure {
        if (!url.startsWith(SQLITE)) {
            PostgresAddress server = PostgresAddress.parse(url, host::env);
            return needing("org.postgresql:postgresql", () -> PostgresSession.open(server));
        }
        String name = url.substring(SQLITE.length());
        // Other tools disagree on whether a path after two or three slashes is absolute.
        if (name.isEmpty() || name.startsWith("//") || name.indexOf('\0') >= 0) {
            throw SqlFailure.value("write sqlite:PATH, as in sqlite:app.db or sqlite:/srv/app.db");
        }
        Path file = url.equals(MEMORY) ? null : host.resolve(name);
        return needing("org.xerial:sqlite-jdbc", () -> SqliteSession.open(file, name));
    }

    private static Address needing(String driver, Address address) {
        return () -> {
            try {
                return address.open();
            } catch (NoClassDefFoundError e) {
                throw SqlFailure.io("the driver " + driver + " is not on the class path");
            }
        };
    }
}
