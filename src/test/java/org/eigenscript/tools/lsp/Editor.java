package org.eigenscript.tools.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.testing.OwnJvm;

/** A client of the language server, which it runs as a process and talks to over its pipes. */
final class Editor implements AutoCloseable {
    private static final String LENGTH = "Content-Length: ";

    final Path folder;

    private final Process server;
    private final InputStream answers;
    private final Path errors;
    private final Map<String, JsonArray> diagnostics = new HashMap<>();
    private int lastId;

    Editor(Path folder) throws IOException {
        this.folder = folder.toRealPath();
        Files.writeString(folder.resolve("eigs.json"), "{}");
        errors = folder.resolve("stderr.txt");
        ProcessBuilder builder = new ProcessBuilder(OwnJvm.command(List.of(), "--lsp", "--stdio"));
        builder.environment()
                .put("XDG_CACHE_HOME", this.folder.resolve(".cache").toString());
        server = builder.redirectError(errors.toFile()).start();
        answers = new BufferedInputStream(server.getInputStream());
    }

    static JsonElement json(Object value) {
        return new Gson().toJsonTree(value);
    }

    static Map<String, Object> position(int line, int character) {
        return Map.of("line", line, "character", character);
    }

    String uri(String name) {
        return folder.resolve(name).toUri().toString();
    }

    Map<String, Object> document(String name) {
        return Map.of("uri", uri(name));
    }

    void sendRaw(String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        server.getOutputStream().write((LENGTH + bytes.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
        server.getOutputStream().write(bytes);
        server.getOutputStream().flush();
    }

    void tell(String method, Object params) throws IOException {
        sendRaw(json(Map.of("jsonrpc", "2.0", "method", method, "params", params))
                .toString());
    }

    /** The whole response. */
    JsonObject exchange(String method, Object params) throws IOException {
        sendRaw(json(Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params))
                .toString());
        while (true) {
            JsonObject message = receive();
            if (!message.has("method") && json(lastId).equals(message.get("id"))) {
                return message;
            }
        }
    }

    JsonElement ask(String method, Object params) throws IOException {
        JsonObject response = exchange(method, params);
        assertNull(response.get("error"));
        return response.get("result");
    }

    private JsonObject receive() throws IOException {
        StringBuilder header = new StringBuilder();
        while (!header.toString().endsWith("\r\n\r\n")) {
            int next = answers.read();
            assertNotEquals(-1, next, Files.readString(errors));
            header.append((char) next);
        }
        int length = Integer.parseInt(header.substring(LENGTH.length()).trim());
        JsonObject message = JsonParser.parseString(new String(answers.readNBytes(length), StandardCharsets.UTF_8))
                .getAsJsonObject();
        assertNotEquals(json("window/logMessage"), message.get("method"), message.toString());
        if (json("textDocument/publishDiagnostics").equals(message.get("method"))) {
            JsonObject params = message.getAsJsonObject("params");
            diagnostics.put(params.get("uri").getAsString(), params.getAsJsonArray("diagnostics"));
        }
        return message;
    }

    /** Waits for the diagnostics of a document, unless some have come since they were last taken. */
    JsonArray takeDiagnostics(String name) throws IOException {
        while (!diagnostics.containsKey(uri(name))) {
            receive();
        }
        return diagnostics.remove(uri(name));
    }

    /** Opens a document and returns its diagnostics. */
    JsonArray open(String name, String text) throws IOException {
        tell(
                "textDocument/didOpen",
                Map.of(
                        "textDocument",
                        Map.of("uri", uri(name), "languageId", "eigenscript", "version", 1, "text", text)));
        return takeDiagnostics(name);
    }

    /** Opens a text in which {@code $} marks the cursor, and returns the parameters of a request about that place. */
    Map<String, Object> openAt(String name, String marked) throws IOException {
        open(name, marked.replace("$", ""));
        String before = marked.substring(0, marked.indexOf('$'));
        int line = (int) before.chars().filter(c -> c == '\n').count();
        return new HashMap<>(Map.of(
                "textDocument",
                document(name),
                "position",
                position(line, before.length() - before.lastIndexOf('\n') - 1)));
    }

    void close(String name) throws IOException {
        tell("textDocument/didClose", Map.of("textDocument", document(name)));
        assertEquals(new JsonArray(), takeDiagnostics(name));
    }

    /** A text after some edits, as an editor makes them: Java's strings count in UTF-16 too. */
    static String edited(String text, JsonElement edits) {
        StringBuilder result = new StringBuilder(text);
        for (JsonElement edit : edits.getAsJsonArray().asList().reversed()) {
            JsonObject range = edit.getAsJsonObject().getAsJsonObject("range");
            result.replace(
                    offset(text, range.get("start")),
                    offset(text, range.get("end")),
                    edit.getAsJsonObject().get("newText").getAsString());
        }
        return result.toString();
    }

    /** The text that the range of a diagnostic, a location or the like covers. */
    static String covered(String text, JsonElement holder) {
        JsonObject range = holder.getAsJsonObject().getAsJsonObject("range");
        return text.substring(offset(text, range.get("start")), offset(text, range.get("end")));
    }

    private static int offset(String text, JsonElement position) {
        int start = 0;
        for (int line = position.getAsJsonObject().get("line").getAsInt(); line > 0; line--) {
            start = text.indexOf('\n', start) + 1;
        }
        return start + position.getAsJsonObject().get("character").getAsInt();
    }

    /** Ends the session properly, and checks that the server ends with it and has had nothing to complain of. */
    void leave() throws IOException, InterruptedException {
        assertTrue(ask("shutdown", Map.of()).isJsonNull());
        tell("exit", Map.of());
        assertEquals(0, server.waitFor());
        assertEquals("", Files.readString(errors));
    }

    @Override
    public void close() {
        server.destroyForcibly();
    }
}
