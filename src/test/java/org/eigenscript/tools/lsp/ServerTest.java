package org.eigenscript.tools.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Source;
import org.eigenscript.tools.format.Formatter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One server answers all these tests. In their texts, {@code $} marks the cursor. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ServerTest {
    private static final String MAIN = "main.eigs";

    private Editor editor;
    private JsonObject capabilities;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        editor = new Editor(folder);
        Files.createDirectory(folder.resolve("shop"));
        Files.writeString(
                folder.resolve("shop/prices.eigs"), "# What things cost.\n\n# In cents.\nnail is 3\n_margin is 1\n");
        Files.writeString(folder.resolve("maß.eigs"), "\uFEFFwidth is 2\r\n");
        Files.writeString(
                folder.resolve("geo.eigs"),
                "# The area of a box.\ndefine area(w, h is (w + 1)) as:\n    return w * h\n");
        Files.writeString(folder.resolve("user.eigs"), "import geo as g\nprint of (g.area of 2)\n");
        capabilities = editor.ask("initialize", Map.of("rootUri", editor.uri(""), "capabilities", Map.of()))
                .getAsJsonObject()
                .getAsJsonObject("capabilities");
        editor.tell("initialized", Map.of());
    }

    @AfterEach
    void closeMain() throws IOException {
        editor.close(MAIN);
    }

    @AfterAll
    void stop() throws Exception {
        try (Editor ending = editor) {
            ending.leave();
        }
    }

    private JsonElement at(String method, String marked) throws IOException {
        return editor.ask("textDocument/" + method, editor.openAt(MAIN, marked));
    }

    @Test
    void aUriNeedNotEscapeBracketsOrSpaces() throws IOException {
        String uri = editor.uri("") + "/[a b]+.eigs";
        editor.tell(
                "textDocument/didOpen",
                Map.of(
                        "textDocument",
                        Map.of(
                                "uri",
                                uri,
                                "languageId",
                                "eigenscript",
                                "version",
                                1,
                                "text",
                                "import geo\ngeo.area of 1\n")));
        Map<String, Object> document = Map.of("uri", uri);
        JsonElement found = editor.ask(
                "textDocument/definition", Map.of("textDocument", document, "position", Editor.position(1, 5)));
        editor.tell("textDocument/didClose", Map.of("textDocument", document));
        assertTrue(found.toString().contains("geo.eigs"), found::toString);
    }

    private JsonElement about(String method, String text) throws IOException {
        editor.open(MAIN, text);
        return editor.ask("textDocument/" + method, Map.of("textDocument", editor.document(MAIN)));
    }

    private static JsonElement member(JsonElement object, String path) {
        JsonElement found = object;
        for (String key : path.split("\\.", -1)) {
            found = found.isJsonArray()
                    ? found.getAsJsonArray().get(Integer.parseInt(key))
                    : found.getAsJsonObject().get(key);
        }
        return found;
    }

    private static List<String> each(JsonElement array, String path) {
        return array.getAsJsonArray().asList().stream()
                .map(item -> member(item, path).getAsString())
                .toList();
    }

    private static List<String> covered(String text, JsonElement array) {
        return array.getAsJsonArray().asList().stream()
                .map(item -> Editor.covered(text, item))
                .toList();
    }

    private List<String> offered(String marked) throws IOException {
        return each(member(at("completion", marked), "items"), "label");
    }

    private String hover(String marked) throws IOException {
        return member(at("hover", marked), "contents.value").getAsString();
    }

    private void change(String name, int line, int from, int to, String text) throws IOException {
        Map<String, Object> range = Map.of("start", Editor.position(line, from), "end", Editor.position(line, to));
        editor.tell(
                "textDocument/didChange",
                Map.of(
                        "textDocument",
                        Map.of("uri", editor.uri(name), "version", 2),
                        "contentChanges",
                        List.of(Map.of("range", range, "text", text))));
    }

    @Test
    void diagnosticsFollowEditsAndCountInUtf16() throws IOException {
        assertEquals("utf-16", capabilities.get("positionEncoding").getAsString());
        String text = "total is 1\r\nprint of [\"😀é\", totl]\r\ndefine f(a, b) as:\r\n    return a\r\n";
        JsonArray found = editor.open(MAIN, text);
        assertEquals(List.of("W001", "E003", "W002"), each(found, "code"));
        assertEquals(List.of("total", "totl", "b"), covered(text, found));
        assertEquals(List.of("2", "1", "2"), each(found, "severity"));
        assertEquals(
                "undefined name 'totl' — no binding on any path (did you mean 'total'?)",
                each(found, "message").get(1));

        change(MAIN, 1, 20, 20, "a");
        assertEquals(List.of("W002"), each(editor.takeDiagnostics(MAIN), "code"));
    }

    @Test
    void syntaxErrorsComeWithAdviceAndCompileErrorsWithTheirLine() throws IOException {
        JsonArray found = editor.open(MAIN, "x = 1\nif true\n    print of 2\n");
        assertEquals(List.of("0", "0", "1"), each(found, "range.start.line"));
        assertEquals(List.of("1", "4", "1"), each(found, "severity"));
        assertEquals(
                "assign with 'is': write 'x is ...'", each(found, "message").get(1));
        String text = "if true:\n    break\n";
        assertEquals(List.of("break"), covered(text, editor.open(MAIN, text)));
    }

    @Test
    void anUnsavedModuleIsWhatItsImporterSees() throws IOException {
        editor.open("fresh.eigs", "define one() as:\n    return 1\n");
        assertEquals(List.of(), each(editor.open(MAIN, "import fresh\nprint of fresh.one\n"), "code"));
        change("fresh.eigs", 0, 7, 10, "two");
        assertEquals(List.of("W025"), each(editor.takeDiagnostics(MAIN), "code"));
        editor.takeDiagnostics("fresh.eigs");
        editor.close("fresh.eigs");
        editor.takeDiagnostics(MAIN);
    }

    @Test
    void completionOffersWhatIsInScopeOnAHalfTypedLine() throws IOException {
        String functions =
                "import geo\ndefine f(near) as:\n    local mine is 1\n    %s\ndefine g(far) as:\n    return far\n";
        for (String line : List.of("$", "print of (1 + $", "print of f\"{mi$", "if mi$")) {
            List<String> labels = offered(functions.formatted(line));
            assertEquals(List.of("near", "mine", "geo", "f", "g"), labels.subList(0, 5), line);
            assertTrue(labels.containsAll(List.of("len", "finally", "area")) && !labels.contains("far"), line);
        }
        for (String line :
                List.of("# a $", "print of \"a$", "print of f\"a $", "print of f\"{near} $\"", "print of 1.$")) {
            assertEquals(List.of(), offered(functions.formatted(line)), line);
        }
    }

    @Test
    void completionAfterADotOffersMembersAndKeys() throws IOException {
        JsonElement area = member(at("completion", "import geo as g\nx is g.$\n"), "items.0");
        assertEquals("define area(w, h is (w + 1)) as:", member(area, "detail").getAsString());
        assertEquals("The area of a box.", member(area, "documentation.value").getAsString());
        assertEquals(List.of("prices"), offered("import shop.prices\nshop.$"));
        assertEquals(List.of("nail"), offered("import shop.prices\nshop.prices.$"));
        assertEquals(List.of("a", "b"), offered("d is {\"a\": 1, \"no name\": 2}\nd.b is 2\nprint of d.$\n"));
        assertTrue(offered("import stats\nstats.me$").contains("median"));
        assertTrue(offered("import $").containsAll(List.of("geo", "shop", "stats")));
        assertEquals(List.of("prices"), offered("import shop.$"));
    }

    @Test
    void signatureHelpFindsTheCallAndTheArgument() throws IOException {
        Map<String, String> wanted = Map.of(
                "geo.area of [$", "geo.area of [w, h is (w + 1)] 0",
                "geo.area of [[1, 2],\n    len of \"a, b\", $", "geo.area of [w, h is (w + 1)] 2",
                "geo.area of [max of [1, 2], $]", "geo.area of [w, h is (w + 1)] 1",
                "print of (get_at of [1, 2, $", "get_at of [list, row, col] 2",
                "geo.area of [1, eval of $", "eval of source 0");
        for (Map.Entry<String, String> call : wanted.entrySet()) {
            JsonElement help = at("signatureHelp", "import geo\n" + call.getKey());
            String label = member(help, "signatures." + member(help, "activeSignature") + ".label")
                    .getAsString();
            assertEquals(call.getValue(), label + " " + member(help, "activeParameter"));
        }
        assertTrue(at("signatureHelp", "x is max of [1, 2] + $").isJsonNull());
    }

    @Test
    void hoverShowsDeclarationsAndTheirComments() throws IOException {
        assertEquals(
                "```eigenscript\nnail is 3\n```\n\nIn cents.",
                hover("import shop.prices\nprint of shop.prices.na$il\n"));
        assertTrue(hover("import shop.pri$ces\n").endsWith("What things cost."));
        assertTrue(hover("import geo\nx is (geo.ar$ea of [1,\n").endsWith("The area of a box."));
        assertTrue(hover("l$en of 1\n").contains("len of "));
        assertTrue(hover("x is 1\nprint of (conv$erged of x)\n").contains("tolerance"));
        assertEquals("````eigenscript\nx is \"```\"\n````", hover("$x is \"```\"\n"));
        assertTrue(at("hover", "# l$en\n").isJsonNull());
    }

    @Test
    void definitionCrossesFiles() throws IOException {
        JsonElement loaded = member(at("definition", "load_file of \"maß.eigs\"\nprint of wid$th\n"), "0");
        assertEquals(editor.uri("maß.eigs"), member(loaded, "uri").getAsString());
        assertEquals("width", Editor.covered("width is 2", loaded));
        assertEquals(List.of(editor.uri("geo.eigs")), each(at("definition", "load_file of \"ge$o.eigs\"\n"), "uri"));

        JsonElement standard = member(at("definition", "import stats\nprint of stats.med$ian\n"), "0");
        Path copy = Path.of(URI.create(member(standard, "uri").getAsString()));
        assertEquals("median", Editor.covered(Files.readString(copy), standard));
    }

    @Test
    void referencesAndRenameReachFilesThatAreNotOpen() throws IOException {
        Map<String, Object> place = editor.openAt(MAIN, "import geo\narea is [\"😀\", geo.ar$ea]\n");
        assertEquals(
                List.of(editor.uri("geo.eigs"), editor.uri(MAIN), editor.uri("user.eigs")),
                each(editor.ask("textDocument/references", place), "uri"));
        assertEquals(List.of("2"), each(editor.ask("textDocument/documentHighlight", place), "kind"));

        place.put("newName", "size");
        JsonObject changes =
                member(editor.ask("textDocument/rename", place), "changes").getAsJsonObject();
        assertEquals(3, changes.size());
        assertEquals(
                "import geo\narea is [\"😀\", geo.size]\n",
                Editor.edited("import geo\narea is [\"😀\", geo.area]\n", changes.get(editor.uri(MAIN))));

        place.put("newName", "len");
        assertEquals(
                "Cannot rename: 'len' is the name of a builtin",
                member(editor.exchange("textDocument/rename", place), "error.message")
                        .getAsString());
    }

    @Test
    void symbolsAreNestedAndFoundAcrossTheFolder() throws IOException {
        JsonElement outline = about(
                "documentSymbol",
                "import geo\nx is 1\nx is (\ndefine f(a) as:\n    y is 1\n    define g() as:\n        return 1\n");
        assertEquals(List.of("geo", "x", "f"), each(outline, "name"));
        assertEquals(List.of("g"), each(member(outline, "2.children"), "name"));
        assertEquals(
                List.of(editor.uri("shop/prices.eigs")),
                each(editor.ask("workspace/symbol", Map.of("query", "NAL")), "location.uri"));
    }

    @Test
    void formattingEditsOnlyTheLinesThatDiffer() throws IOException {
        String text = "a is \"😀\"\r\nb is a+a\r\nprint of b\r\n";
        JsonElement edits = about("formatting", text);
        assertEquals(List.of("b is a+a\r\n"), covered(text, edits));
        for (String untidy : List.of(text, "\n\nx is 1", "x is 1\n\n\n\ny is 2\n", "x is 1\n\n\n", "\uFEFFx is  1\n")) {
            String tidy = Bytes.toPlatform(Formatter.format(Source.of(MAIN, Bytes.fromPlatform(untidy))));
            assertEquals(tidy, Editor.edited(untidy, about("formatting", untidy)));
        }
        assertEquals(new JsonArray(), about("formatting", "x is  (\n"));
    }

    @Test
    void semanticTokensClassNamesByWhatTheyMean() throws IOException {
        String text = "import shop.prices # é\ndefine f(a) as:\n    x is )\n    return \"😀\nb\" + (len of a.if)\n";
        List<JsonElement> data = member(about("semanticTokens/full", text), "data")
                .getAsJsonArray()
                .asList();
        List<String> lines = text.lines().toList();
        List<String> tokens = new ArrayList<>();
        for (int i = 0, line = 0, start = 0; i < data.size(); i += 5) {
            start = data.get(i + 1).getAsInt() + (data.get(i).getAsInt() == 0 ? start : 0);
            line += data.get(i).getAsInt();
            String type = member(capabilities, "semanticTokensProvider.legend.tokenTypes." + data.get(i + 3))
                    .getAsString();
            tokens.add(lines.get(line).substring(start, start + data.get(i + 2).getAsInt()) + " " + type);
        }
        assertEquals(
                "import keyword, shop namespace, prices namespace, # é comment, define keyword, f function, a parameter, as keyword, "
                        + "x variable, is keyword, return keyword, \"😀 string, b\" string, + operator, len function, of keyword, a parameter, if property",
                String.join(", ", tokens));
    }

    /** The text after each quick fix of the cursor's line, by the title of the fix. */
    private Map<String, String> fixes(String marked) throws IOException {
        Object position = editor.openAt(MAIN, marked).get("position");
        Map<String, String> results = new HashMap<>();
        for (JsonElement action : editor.ask(
                        "textDocument/codeAction",
                        Map.of(
                                "textDocument",
                                editor.document(MAIN),
                                "range",
                                Map.of("start", position, "end", position)))
                .getAsJsonArray()) {
            JsonElement edits = member(action, "edit.changes").getAsJsonObject().get(editor.uri(MAIN));
            results.put(member(action, "title").getAsString(), Editor.edited(marked.replace("$", ""), edits));
        }
        return results;
    }

    @Test
    void quickFixesMendWhatTheLinterFinds() throws IOException {
        String[][] cases = {
            {"$x is 1\nprint of 2\n", "Remove unused variable 'x'", "print of 2\n"},
            {"$x is (print of 1)\n", "Remove unused variable 'x'", "(print of 1)\n"},
            {"if true:\n    $x is 1\n", "Remove unused variable 'x'", "if true:\n    null\n"},
            {"$import geo\n", "Remove unused import 'geo'", ""},
            {"define f($a) as:\n    return 1\n", "Rename 'a' to '_a'", "define f(_a) as:\n    return 1\n"},
            {"print of ($lem of \"\")\n", "Change to 'len'", "print of (len of \"\")\n"},
            {"import geo\nprint of geo.$aera\n", "Change to 'area'", "import geo\nprint of geo.area\n"},
            {"# Title\n\nprint of $geo.area\n", "Import 'geo'", "# Title\nimport geo\n\nprint of geo.area\n"},
            {"$median of ([1])\n", "Use 'stats.median'", "import stats\nstats.median of ([1])\n"},
            {
                "t is 0\ndefine f() as:\n    $t is 1\n    return t\n",
                "Make 't' local",
                "t is 0\ndefine f() as:\n    local t is 1\n    return t\n"
            },
            {"$print of [1 + 2,]\n", "Pass the item", "print of (1 + 2)\n"},
            {"$print of [1]\n", "Pass a list of one item", "print of ([1])\n"},
            {"$print of 1 + 2\n", "Print the whole expression", "print of (1 + 2)\n"},
            {
                "if true:\r\n    $x is 1\r\n",
                "Allow W001 on this line",
                "if true:\r\n    # lint: allow W001\r\n    x is 1\r\n"
            }
        };
        for (String[] fix : cases) {
            assertEquals(fix[2], fixes(fix[0]).get(fix[1]), fix[0]);
        }
        assertEquals(Map.of(), fixes("x is 1\n$print of 2\n"));
    }

    @Test
    void aVariableThatAnotherFileUsesIsNotOfferedForRemoval() throws IOException {
        Path reader = Files.writeString(editor.folder.resolve("reader.eigs"), "import main\nprint of main.x\n");
        assertEquals(Set.of("Allow W001 on this line"), fixes("$x is 1\n").keySet());
        Files.delete(reader);
    }

    @Test
    void badMessagesAreAnsweredAndTheServerGoesOn() throws IOException {
        editor.sendRaw("{not json");
        assertEquals(
                -32601,
                member(editor.exchange("no/such", Map.of()), "error.code").getAsInt());
        JsonElement error = editor.exchange("textDocument/hover", Map.of()).get("error");
        assertFalse(error.toString().contains("java") || error.toString().contains("Exception"), error.toString());
        Map<String, Object> place = editor.openAt(MAIN, "$x is 1");
        place.put("position", Editor.position(99, 99));
        assertEquals(new JsonArray(), editor.ask("textDocument/definition", place));
        place.put("textDocument", editor.document("missing.eigs"));
        assertTrue(editor.ask("textDocument/hover", place).isJsonNull());
    }
}
