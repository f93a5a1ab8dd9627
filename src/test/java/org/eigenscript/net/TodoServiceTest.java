package org.eigenscript.net;

import static org.eigenscript.net.Served.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** examples/todo_service, as a process of its own with the default settings, through the JDK's client. */
class TodoServiceTest {
    private static final int CONNECTIONS = 16;
    private static final int ITEMS = 20_000;
    private static final Pattern ID = Pattern.compile("\"_id\":\"(\\d+)\"");

    @TempDir
    Path folder;

    private record Reply(int status, String body) {}

    private final class Service implements AutoCloseable {
        private final Process process;
        private final String address;
        private final java.net.http.HttpClient client = java.net.http.HttpClient.newBuilder()
                .version(java.net.http.HttpClient.Version.HTTP_1_1)
                .proxy(java.net.http.HttpClient.Builder.NO_PROXY)
                .executor(Runnable::run)
                .build();

        Service() throws IOException {
            ProcessBuilder command = ProcessTest.command(
                    "-XX:TieredStopAtLevel=1",
                    "server.eigs",
                    folder.resolve("todos.db").toString());
            command.environment().keySet().removeIf(name -> name.startsWith("EIGS_"));
            command.environment().put("PORT", "0");
            process =
                    command.directory(Path.of("examples/todo_service").toFile()).start();
            address = process.inputReader()
                    .lines()
                    .filter(line -> line.startsWith("Listening on "))
                    .findFirst()
                    .orElseThrow()
                    .substring("Listening on ".length());
        }

        Reply ask(String method, String path, String body, String... headers) throws IOException, InterruptedException {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + path))
                    .timeout(Served.PATIENCE)
                    .method(
                            method,
                            body.isEmpty()
                                    ? HttpRequest.BodyPublishers.noBody()
                                    : HttpRequest.BodyPublishers.ofString(body));
            HttpResponse<String> reply = client.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
            return new Reply(reply.statusCode(), reply.body());
        }

        String create(String title) throws IOException, InterruptedException {
            Reply made = ask("POST", "/todos", "{\"title\": \"" + title + "\"}");
            Matcher id = ID.matcher(made.body);
            assertTrue(made.status == 201 && id.find(), made.toString());
            return id.group(1);
        }

        void kill() {
            process.destroyForcibly().onExit().join();
        }

        @Override
        public void close() {
            kill();
            client.shutdownNow();
        }
    }

    private static String item(String id, String title, boolean isDone) {
        return "{\"title\":\"" + title + "\",\"done\":" + isDone + ",\"_id\":\"" + id + "\"}";
    }

    private static void finish(List<Future<Boolean>> clients) throws Exception {
        for (Future<Boolean> client : clients) {
            client.get();
        }
    }

    @Test
    void itemsAreCreatedReadUpdatedAndDeleted() throws Exception {
        AtomicInteger next = new AtomicInteger();
        Set<String> ids = ConcurrentHashMap.newKeySet();
        try (Service service = new Service();
                ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS)) {
            assertTrue(service.address.startsWith("http://127.0.0.1:"), service.address);
            finish(threads.invokeAll(Collections.<Callable<Boolean>>nCopies(CONNECTIONS, () -> {
                for (int n = next.getAndIncrement(); n < ITEMS; n = next.getAndIncrement()) {
                    String title = "item " + n;
                    String id = service.create(title);
                    ids.add(id);
                    assertEquals(new Reply(200, item(id, title, false)), service.ask("GET", "/todos/" + id, ""));
                    assertEquals(
                            new Reply(200, item(id, title, true)),
                            service.ask("PATCH", "/todos/" + id, "{\"done\": true}"));
                    assertEquals(new Reply(204, ""), service.ask("DELETE", "/todos/" + id, ""));
                }
                return true;
            })));
            assertEquals(ITEMS, ids.size());
            assertEquals(new Reply(200, "[]"), service.ask("GET", "/todos", ""));
            assertEquals(new Reply(404, "{\"error\":\"no such item\"}"), service.ask("GET", "/todos/1", ""));

            assertEquals(
                    303,
                    service.ask(
                                    "POST",
                                    "/",
                                    "title=%3Cb%3E+caf%C3%A9",
                                    "Content-Type",
                                    "application/x-www-form-urlencoded")
                            .status);
            String page = service.ask("GET", "/", "").body;
            assertTrue(page.contains("<span>&lt;b&gt; caf\u00e9</span>"), page);
            assertEquals(200, service.ask("GET", "/assets/style.css", "").status);
        }
    }

    @Test
    void everyAcknowledgedWriteSurvivesAKill() throws Exception {
        Map<String, String> acknowledged = new ConcurrentHashMap<>();
        try (Service service = new Service();
                ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS)) {
            List<Future<Boolean>> clients = new ArrayList<>();
            for (int i = 0; i < CONNECTIONS; i++) {
                String title = "of client " + i;
                clients.add(threads.submit(() -> {
                    try {
                        while (true) {
                            String id = service.create(title);
                            acknowledged.put(id, title);
                            assertEquals(200, service.ask("PATCH", "/todos/" + id, "{\"done\": true}").status);
                            acknowledged.put(id, item(id, title, true));
                        }
                    } catch (IOException killed) {
                        return true;
                    }
                }));
            }
            try {
                eventually(() -> acknowledged.size() > 500);
            } finally {
                service.kill();
            }
            finish(clients);
        }
        try (Service service = new Service()) {
            for (Map.Entry<String, String> write : acknowledged.entrySet()) {
                String found = service.ask("GET", "/todos/" + write.getKey(), "").body;
                assertTrue(found.contains(write.getValue()), write + " is " + found);
            }
        }
    }
}
