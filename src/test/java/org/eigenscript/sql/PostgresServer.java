package org.eigenscript.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.TempFolder;

/** A PostgreSQL of a test's own, from Debian's package, on loopback and behind a password. */
final class PostgresServer {
    private static final Path VERSIONS = Path.of("/usr/lib/postgresql");

    /** The server refuses to run as root. */
    private static final String STAND_IN = "nobody";

    private final TempFolder folder;
    private final Path programs;
    private final boolean isRoot;
    private final String secret = UUID.randomUUID().toString();
    private final int port;
    private final Process server;

    PostgresServer() throws IOException, InterruptedException {
        Optional<Path> found = findPrograms();
        Legs.need(found.isPresent(), "postgresql");
        programs = found.orElseThrow();
        folder = new TempFolder();
        isRoot = Files.getAttribute(folder.path(), "unix:uid").equals(0);
        Files.writeString(folder.path().resolve("password"), "p@ss/+ " + secret);
        if (isRoot) {
            var users = folder.path().getFileSystem().getUserPrincipalLookupService();
            Files.setOwner(folder.path().resolve("password"), users.lookupPrincipalByName(STAND_IN));
            Files.setOwner(folder.path(), users.lookupPrincipalByName(STAND_IN));
        }
        finish(start("initdb -D data -U tester --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync"));
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            port = free.getLocalPort();
        }
        server = start("postgres -D data -F -h 127.0.0.1 -p " + port
                + " -c unix_socket_directories= -c dynamic_shared_memory_type=mmap -c max_connections=50");
        awaitReadiness();
    }

    private static Optional<Path> findPrograms() throws IOException {
        if (!Files.isDirectory(VERSIONS)) {
            return Optional.empty();
        }
        try (Stream<Path> versions = Files.list(VERSIONS)) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder());
        }
    }

    private Process start(String line) throws IOException {
        List<String> command = new ArrayList<>(List.of((programs + "/" + line).split(" ")));
        if (isRoot) {
            command.addAll(0, List.of("setpriv", "--reuid=" + STAND_IN, "--regid=nogroup", "--clear-groups"));
        }
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.path().toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        return builder.start();
    }

    private static void finish(Process process) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
    }

    private void awaitReadiness() throws IOException {
        BufferedReader log = server.inputReader();
        StringBuilder seen = new StringBuilder();
        for (String line = "";
                !line.contains("ready to accept");
                seen.append(line).append('\n')) {
            line = log.readLine();
            assertTrue(line != null, seen.toString());
        }
        // A full pipe would stop the server.
        Thread.ofPlatform().daemon().start(() -> log.lines().forEach(_ -> {}));
    }

    String url() {
        return "postgres://tester:p%40ss%2F+%20" + secret + "@127.0.0.1:" + port + "/postgres";
    }

    /** The same, in the other form. */
    String settings() {
        return "host=127.0.0.1 port = " + port + " user=tester password='p@ss/+ " + secret + "' dbname=postgres";
    }

    void stop() throws IOException, InterruptedException {
        try (folder) {
            finish(start("pg_ctl stop -D data -m immediate"));
            server.waitFor();
        }
    }
}
