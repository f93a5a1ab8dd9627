package org.eigenscript.tools.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.cli.Main;
import org.eigenscript.platform.SystemHost;

/** Talks to an adapter over the system's pipes, as an editor does. It knows the protocol's framing, and nothing of LSP4J. */
final class Editor implements AutoCloseable {
    private final InputStream in;
    private final OutputStream out;
    private final Deque<JsonObject> events = new ArrayDeque<>();
    private final Map<String, StringBuilder> output = new HashMap<>();
    private int sequence;
    private int thread;

    Editor(InputStream in, OutputStream out) {
        this.in = new BufferedInputStream(in);
        this.out = out;
    }

    /** With an adapter in this process. */
    static Editor in(Path folder, Map<String, String> environment) throws IOException {
        Pipe requests = Pipe.open();
        Pipe answers = Pipe.open();
        Thread.ofPlatform().daemon().start(() -> {
            try (InputStream input = Channels.newInputStream(requests.source());
                    OutputStream replies = Channels.newOutputStream(answers.sink())) {
                Main.run(new SystemHost(environment, folder, input, replies, System.err), List.of("--dap"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        Editor editor =
                new Editor(Channels.newInputStream(answers.source()), Channels.newOutputStream(requests.sink()));
        editor.ask("initialize", "adapterID", "eigenscript");
        editor.await("initialized");
        return editor;
    }

    void write(String text) throws IOException {
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        out.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
        out.write(body);
        out.flush();
    }

    private JsonObject read() throws IOException {
        StringBuilder header = new StringBuilder();
        while (header.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException("the adapter has ended");
            }
            header.append((char) next);
        }
        byte[] body = in.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
        JsonObject message =
                JsonParser.parseString(new String(body, StandardCharsets.UTF_8)).getAsJsonObject();
        if (text(message, "event").equals("output")) {
            JsonObject event = message.getAsJsonObject("body");
            output.computeIfAbsent(text(event, "category"), _ -> new StringBuilder())
                    .append(text(event, "output"));
        } else if (message.has("event")) {
            events.add(message);
        }
        return message;
    }

    private JsonObject response(String command, Object... namesAndValues) throws IOException {
        Map<Object, Object> arguments = new HashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            arguments.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        write(new Gson()
                .toJson(Map.of("seq", ++sequence, "type", "request", "command", command, "arguments", arguments)));
        JsonObject message = read();
        while (!text(message, "request_seq").equals(Integer.toString(sequence))) {
            message = read();
        }
        return message;
    }

    /** The body of the response to a request that must succeed. */
    JsonObject ask(String command, Object... namesAndValues) throws IOException {
        JsonObject response = response(command, namesAndValues);
        assertTrue(response.get("success").getAsBoolean(), response::toString);
        return body(response);
    }

    /** The message for a request that must fail. */
    String refusal(String command, Object... namesAndValues) throws IOException {
        JsonObject response = response(command, namesAndValues);
        assertFalse(response.get("success").getAsBoolean(), response::toString);
        return text(response, "message");
    }

    private static JsonObject body(JsonObject message) {
        return message.get("body") instanceof JsonObject body ? body : new JsonObject();
    }

    /** The body of the next event of a name. The program must neither stop nor end before it. */
    JsonObject await(String name) throws IOException {
        while (true) {
            while (events.isEmpty()) {
                read();
            }
            JsonObject event = events.remove();
            if (text(event, "event").equals(name)) {
                return body(event);
            }
            assertFalse(List.of("stopped", "exited").contains(text(event, "event")), () -> event + " " + output);
        }
    }

    /** Waits for a stop, and returns its frames. */
    List<String> stop(String reason) throws IOException {
        JsonObject stop = await("stopped");
        assertEquals(reason, text(stop, "reason"));
        thread = stop.get("threadId").getAsInt();
        return stack(thread);
    }

    List<String> move(String command, String reason) throws IOException {
        ask(command, "threadId", thread);
        return stop(reason);
    }

    /** Lets the program run to its end, and returns its status. */
    int finish() throws IOException {
        ask("continue", "threadId", thread);
        return await("exited").get("exitCode").getAsInt();
    }

    void awaitOutput(String text) throws IOException {
        while (!output("stdout").contains(text)) {
            read();
        }
    }

    String output(String category) {
        return output.getOrDefault(category, new StringBuilder()).toString();
    }

    /** Each is a line, or a line and a condition. */
    List<JsonObject> setBreakpoints(Path file, String... breakpoints) throws IOException {
        List<Map<String, Object>> wanted = new ArrayList<>();
        for (String breakpoint : breakpoints) {
            String[] parts = breakpoint.split(" if ", 2);
            wanted.add(Map.of("line", Integer.parseInt(parts[0]), "condition", parts.length == 1 ? "" : parts[1]));
        }
        return items(
                ask("setBreakpoints", "source", Map.of("path", file.toString()), "breakpoints", wanted), "breakpoints");
    }

    List<JsonObject> frames(int strand) throws IOException {
        return items(ask("stackTrace", "threadId", strand), "stackFrames");
    }

    /** Such as {@code train:12}, innermost first. */
    List<String> stack(int strand) throws IOException {
        return frames(strand).stream()
                .map(frame -> text(frame, "name") + ":" + text(frame, "line"))
                .toList();
    }

    int frame(int level) throws IOException {
        return frames(thread).get(level).get("id").getAsInt();
    }

    String evaluate(int frame, String text) throws IOException {
        return text(ask("evaluate", "frameId", frame, "expression", text), "result");
    }

    String evaluate(String text) throws IOException {
        return evaluate(frame(0), text);
    }

    Map<String, String> locals(int frame) throws IOException {
        return values(items(ask("scopes", "frameId", frame), "scopes").getFirst());
    }

    List<JsonObject> children(JsonObject parent) throws IOException {
        return items(ask("variables", "variablesReference", parent.get("variablesReference")), "variables");
    }

    Map<String, String> values(JsonObject parent) throws IOException {
        Map<String, String> values = new LinkedHashMap<>();
        children(parent).forEach(child -> values.put(text(child, "name"), text(child, "value")));
        return values;
    }

    static List<JsonObject> items(JsonObject body, String name) {
        return body.getAsJsonArray(name).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    static String text(JsonObject object, String name) {
        return object.has(name) && !object.get(name).isJsonNull()
                ? object.get(name).getAsString()
                : "";
    }

    @Override
    public void close() throws IOException {
        try (in;
                out) {
            ask("disconnect");
            in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
