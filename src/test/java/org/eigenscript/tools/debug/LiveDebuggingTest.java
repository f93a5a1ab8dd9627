package org.eigenscript.tools.debug;

import static org.eigenscript.tools.debug.Editor.items;
import static org.eigenscript.tools.debug.Editor.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A running program, through the adapter. The heap is checked, so a status of 0 also says that the debugger leaked nothing. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveDebuggingTest {
    private static final String TRAINING = """
            define move(w, rate):
                step is 2 * w * rate
                return w - step
            define train(n):
                w is 5
                for k in range of n:
                    w is move of [w, 0.01 + (k >= 300) * 2]
                    loss is w * w
                    last is k
                return last
            print of (train of 320)
            print of "done"
            """;

    private final Path folder;
    private final Path script;

    LiveDebuggingTest(@TempDir Path folder) throws IOException {
        this.folder = folder.toRealPath();
        script = this.folder.resolve("main.eigs");
    }

    static Stream<Map<String, String>> tiers() {
        return Stream.of(Scripts.PORTABLE, Scripts.INTERPRETED, Scripts.COMPILED);
    }

    private Editor launch(Map<String, String> tier, String source, String... breakpoints) throws IOException {
        Files.writeString(script, source);
        Editor editor = Editor.in(folder, tier);
        editor.ask("launch", "program", "main.eigs");
        editor.setBreakpoints(script, breakpoints);
        editor.ask("configurationDone");
        return editor;
    }

    @ParameterizedTest
    @MethodSource("tiers")
    void aConditionSetLateSeesEveryEarlierAssignment(Map<String, String> tier) throws IOException {
        String asked = TRAINING.replace("last is k\n", "if diverging of loss:\n            return k\n");
        String first = Scripts.run(asked).stdout().lines().findFirst().orElseThrow();
        try (Editor editor = launch(tier, TRAINING, "9 if k == 299")) {
            assertEquals(List.of("train:9", "<module>:11"), editor.stop("breakpoint"));
            assertEquals("300", editor.evaluate("when is loss"));
            editor.setBreakpoints(script, "9 if diverging of loss");
            editor.move("continue", "breakpoint");
            assertEquals(first, editor.evaluate("k"));
            assertTrue(editor.evaluate("loss").endsWith("  [diverging]"));
            editor.setBreakpoints(script);
            assertEquals(0, editor.finish());
            assertEquals("319\ndone\n", editor.output("stdout"));
        }
    }

    @ParameterizedTest
    @MethodSource("tiers")
    void stepsGoIntoOverAndOutOfHotCalls(Map<String, String> tier) throws IOException {
        try (Editor editor = launch(tier, TRAINING, "7 if k == 318")) {
            editor.stop("breakpoint");
            assertEquals(List.of("move:2", "train:7", "<module>:11"), editor.move("stepIn", "step"));
            assertEquals("2.01", editor.locals(editor.frame(0)).get("rate"));
            assertFalse(editor.locals(editor.frame(0)).containsKey("step"));
            assertEquals("318", editor.evaluate(editor.frame(1), "k"));
            assertEquals("train:8", editor.move("stepOut", "step").getFirst());
            for (int line : new int[] {9, 7, 8, 9, 10}) {
                assertEquals("train:" + line, editor.move("next", "step").getFirst());
            }
            assertEquals(List.of("<module>:12"), editor.move("next", "step"));
            assertTrue(editor.refusal("stepBack").contains("--trace"));
            assertEquals(0, editor.finish());
        }
    }

    @ParameterizedTest
    @MethodSource("tiers")
    void anUncaughtErrorKeepsVariablesThatNothingReadsAgain(Map<String, String> tier) throws IOException {
        try (Editor editor = launch(tier, """
                define pick(items, k):
                    unread is [k, "kept"]
                    return items[k]
                define total(items):
                    for k in range of 300:
                        half is k / 2
                        try:
                            pick of [[], k]
                        catch e:
                            0
                        try:
                            pick of [items, k]
                        finally:
                            0
                total of (range of 250)
                """)) {
            assertEquals(List.of("pick:3", "total:12", "<module>:15"), editor.stop("exception"));
            assertEquals("[250, \"kept\"]", editor.locals(editor.frame(0)).get("unread"));
            assertEquals("125", editor.evaluate(editor.frame(1), "half + 0"));
            assertEquals(1, editor.finish());
            assertTrue(editor.output("stderr").startsWith("Error line 3: index 250 out of range"));
        }
    }

    @Test
    void anEvaluationThatThrowsLeavesTheThrownValueAlone() throws IOException {
        try (Editor editor = launch(Scripts.COMPILED, "throw of {\"code\": 7}\n")) {
            assertEquals("{\"code\": 7}", text(editor.await("stopped"), "text"));
            assertEquals("[1]", editor.refusal("evaluate", "expression", "throw of [[1]]"));
            assertEquals(1, editor.finish());
            assertTrue(editor.output("stderr").startsWith("{\"code\": 7}"), editor.output("stderr"));
        }
    }

    @Test
    void anOverflowedStackCanBeRead() throws IOException {
        try (Editor editor = launch(Scripts.COMPILED, "define down(n):\n    return down of (n + 1)\ndown of 0\n")) {
            editor.await("stopped");
            JsonObject trace = editor.ask("stackTrace", "levels", 2);
            assertEquals(2, items(trace, "stackFrames").size());
            assertEquals(
                    trace.get("totalFrames").getAsInt() - 2 + "",
                    text(editor.ask("evaluate", "expression", "n"), "result"));
            assertEquals(1, editor.finish());
        }
    }

    @ParameterizedTest
    @MethodSource("tiers")
    void variablesOfEveryKindCanBeChanged(Map<String, String> tier) throws IOException {
        try (Editor editor = launch(tier, """
                top is "t"
                define inner(given):
                    return given
                define outer(argument):
                    own is ["o"]
                    held is "h"
                    read is () => held
                    seen is inner of own
                    print of [top, argument, own, read of null, seen]
                define open():
                    named is 1
                    eval of "made is 2"
                    print of [named, eval of "made"]
                outer of "a"
                open of null
                """, "3", "13")) {
            editor.stop("breakpoint");
            for (String name : List.of("top", "argument", "own", "held")) {
                editor.ask("setExpression", "frameId", editor.frame(1), "expression", name, "value", "str of [1, 2]");
            }
            editor.move("continue", "breakpoint");
            editor.evaluate("[named, made] is [made, named]");
            assertEquals(0, editor.finish());
            assertEquals(
                    "[\"[1, 2]\", \"[1, 2]\", \"[1, 2]\", \"[1, 2]\", [\"o\"]]\n[2, 1]\n", editor.output("stdout"));
        }
    }

    @Test
    void nestedValuesOpenAndOutliveTheirVariables() throws IOException {
        try (Editor editor = launch(Scripts.COMPILED, """
                d is {"é\\n": [1, {"deep": true}], "big": range of 50000, "b": buffer of 2}
                d.self is d
                print of "é"
                """, "3")) {
            editor.stop("breakpoint");
            List<JsonObject> fields = editor.children(editor.ask("evaluate", "expression", "d"));
            JsonObject deep = editor.children(editor.children(fields.getFirst()).getLast())
                    .getFirst();
            assertEquals("d[\"é\\n\"][1][\"deep\"]", text(deep, "evaluateName"));
            assertEquals("true", editor.evaluate(text(deep, "evaluateName")));
            assertTrue(text(fields.get(3), "value").length() < 200);

            editor.evaluate("d.big is 0");
            assertEquals("50000", text(fields.get(1), "indexedVariables"));
            JsonObject page = editor.ask(
                    "variables",
                    "variablesReference",
                    fields.get(1).get("variablesReference"),
                    "start",
                    49998,
                    "count",
                    100);
            assertEquals(
                    List.of("49998", "49999"),
                    items(page, "variables").stream()
                            .map(item -> text(item, "value"))
                            .toList());
            assertEquals(Map.of("0", "0", "1", "0"), editor.values(fields.get(2)));
            assertEquals(0, editor.finish());
            assertEquals("é\n", editor.output("stdout"));
        }
    }

    @ParameterizedTest
    @MethodSource("tiers")
    void threadsAndTasksAllStopAndCanBeLookedInto(Map<String, String> tier) throws IOException {
        try (Editor editor = launch(tier, """
                ready is channel of null
                go is channel of null
                define spin():
                    mine is ["worker's"]
                    send of [ready, 1]
                    loop while (try_recv of go) == null:
                        0
                    return mine
                define nap(label):
                    task_yield of null
                    return label
                worker is spawn of spin
                task is task_spawn of [nap, "task's"]
                recv of ready
                task_yield of null
                send of [go, 1]
                print of [thread_join of worker, task_join of task]
                """, "16")) {
            assertEquals(List.of("<module>:16"), editor.stop("breakpoint"));
            Map<String, Integer> tops = new LinkedHashMap<>();
            for (JsonObject thread : items(editor.ask("threads"), "threads")) {
                JsonObject top = editor.frames(thread.get("id").getAsInt()).getFirst();
                tops.put(
                        text(thread, "name").replaceAll(" \\d+", ""),
                        top.get("id").getAsInt());
            }
            assertEquals(List.of("main", "task (nap)", "thread (spin)"), List.copyOf(tops.keySet()));
            List<Integer> frames = List.copyOf(tops.values());
            assertEquals(Map.of("label", "\"task's\""), editor.locals(frames.get(1)));
            editor.evaluate(frames.get(2), "append of [mine, [2]]");
            assertEquals(0, editor.finish());
            assertEquals("[[\"worker's\", [2]], \"task's\"]\n", editor.output("stdout"));
        }
    }

    @Test
    void eachThreadStopsAtEachOfItsHits() throws IOException {
        try (Editor editor = launch(Scripts.COMPILED, """
                define count(name):
                    for k in range of 500:
                        last is k
                for worker in [spawn of [count, name] for name in ["a", "b", "c"]]:
                    thread_join of worker
                """, "3 if k % 250 == 249")) {
            Set<String> hits = new TreeSet<>();
            editor.stop("breakpoint");
            hits.add(editor.evaluate("name + str of k"));
            for (int hit = 1; hit < 6; hit++) {
                editor.move("continue", "breakpoint");
                hits.add(editor.evaluate("name + str of k"));
            }
            assertEquals("[\"a249\", \"a499\", \"b249\", \"b499\", \"c249\", \"c499\"]", hits.toString());
            assertEquals(0, editor.finish());
        }
    }

    @ParameterizedTest
    @MethodSource("tiers")
    void aRunningLoopMeetsAPauseAndANewBreakpoint(Map<String, String> tier) throws IOException {
        try (Editor editor = launch(tier, """
                n is 0
                loop while true:
                    n += 1
                    if n == 5000:
                        print of "hot"
                """)) {
            editor.awaitOutput("hot");
            assertEquals("the program is running", editor.refusal("evaluate", "expression", "n"));
            editor.move("pause", "pause");
            editor.evaluate("n is 0");
            editor.ask("continue");
            editor.awaitOutput("hot\nhot");
            editor.setBreakpoints(script, "4");
            assertEquals(List.of("<module>:4"), editor.stop("breakpoint"));
        }
    }

    @Test
    void codeWithoutABreakpointIsCompiled() throws IOException {
        Map<String, String> counted = new HashMap<>(Scripts.COMPILED);
        counted.put("EIGS_STATS", "1");
        try (Editor editor = launch(counted, """
                define sum(n):
                    total is 0
                    for k in range of n:
                        total += k
                    return total
                sum of 200000
                sum of 200000
                0
                """, "7")) {
            editor.stop("breakpoint");
            editor.move("next", "step");
            assertEquals(0, editor.finish());
            JsonObject statistics =
                    JsonParser.parseString(editor.output("stderr")).getAsJsonObject();
            if (statistics.get("native_exits").getAsInt() > 0) {
                assertTrue(statistics.get("interpreted_instructions").getAsInt() < 1000, statistics::toString);
                assertTrue(statistics.get("native_exits").getAsInt() < 1000, statistics::toString);
            }
        }
    }

    @Test
    void aStringStillGrowsInPlace() throws IOException {
        Map<String, String> counted = new HashMap<>(Scripts.COMPILED);
        counted.put("EIGS_STATS", "1");
        String source =
                "define f():\n    s is \"\"\n    loop while (len of s) < 60000:\n        s += \"ab\"\nf of null\n";
        try (Editor editor = launch(counted, source)) {
            assertEquals("0", text(editor.await("exited"), "exitCode"));
            JsonObject statistics =
                    JsonParser.parseString(editor.output("stderr")).getAsJsonObject();
            assertTrue(statistics.get("allocations").getAsInt() < 5000, statistics::toString);
        }
    }

    @Test
    void breakpointsMoveToStatementsInAnyFileAndMayComeBeforeTheLaunch() throws IOException {
        Path module = Files.writeString(folder.resolve("shapes.eigs"), """
                sides is 4
                define kind(n):
                    # A comment.
                    if n < sides:
                        return "few"
                    elif n == sides:
                        return "square"
                """);
        Files.writeString(
                script,
                "import shapes\nimport list\nprint of [list.map of [[4], shapes.kind], args of null, read_line of null, env_get of \"WHO\"]\n");
        Files.writeString(folder.resolve("input"), "typed\n");
        try (Editor editor = Editor.in(folder, Scripts.COMPILED)) {
            assertEquals(
                    "false", text(editor.setBreakpoints(module, "3", "6", "99").getFirst(), "verified"));
            editor.ask(
                    "launch",
                    "program",
                    "main.eigs",
                    "args",
                    List.of("é"),
                    "stdin",
                    "input",
                    "env",
                    Map.of("WHO", "me"));
            for (String expected : List.of("true 4", "true 6", "false 99")) {
                JsonObject placed = editor.await("breakpoint").getAsJsonObject("breakpoint");
                assertEquals(expected, text(placed, "verified") + " " + text(placed, "line"));
            }
            editor.ask("configurationDone");
            assertEquals("kind:4", editor.stop("breakpoint").getFirst());
            assertEquals("4  [equilibrium]", editor.evaluate("sides"));
            List<JsonObject> frames = editor.frames(0);
            assertEquals(module.toString(), text(frames.getFirst().getAsJsonObject("source"), "path"));
            JsonObject library = editor.ask(
                    "source",
                    "sourceReference",
                    frames.get(1).getAsJsonObject("source").get("sourceReference"));
            assertTrue(text(library, "content").contains("define map("));
            assertEquals("kind:6", editor.move("continue", "breakpoint").getFirst());
            assertEquals(0, editor.finish());
            assertEquals("[[\"square\"], [\"é\"], \"typed\", \"me\"]\n", editor.output("stdout"));
        }
    }

    @Test
    void aConditionWithoutAnAnswerStopsAndSaysWhy() throws IOException {
        try (Editor editor =
                launch(Scripts.COMPILED, "x is 1\nx is 2\nx is 3\n", "2 if nope", "3 if (prev of x) == 1")) {
            editor.stop("breakpoint");
            editor.move("continue", "breakpoint");
            assertEquals("""
                    the condition 'nope' failed: undefined variable 'nope'
                    the condition '(prev of x) == 1' failed: the history of 'x' is not kept; its trajectory has its latest numbers
                    """, editor.output("console"));
        }
    }

    @Test
    void aListThatAConditionNamesIsMeasuredFromTheStart() throws IOException {
        String source = "define f():\n    for k in range of 3000:\n        xs is [k % 3, k]\n    0\nf of null\n";
        String expected = Scripts.run(source.replace("    0\n", "    print of (trajectory of xs)\n"))
                .stdout();
        try (Editor editor = launch(Scripts.COMPILED, source, "4 if (report of xs) != \"\"")) {
            editor.stop("breakpoint");
            assertEquals("", editor.output("console"));
            assertEquals(expected.strip(), editor.evaluate("trajectory of xs"));
        }
    }

    @Test
    void aNullInALaunchLeavesASettingOutOrUnsetsAVariable() throws IOException {
        Files.writeString(script, "exit of (7 + (len of (env_get of \"GONE\")))\n");
        try (Editor editor = Editor.in(folder, Map.of("GONE", "x"))) {
            editor.write("""
                    {"type": "request", "seq": 900, "command": "launch",
                     "arguments": {"program": "main.eigs", "args": null, "env": {"GONE": null}}}""");
            editor.ask("configurationDone");
            assertEquals("7", text(editor.await("exited"), "exitCode"));
        }
    }

    @Test
    void badRequestsAreRefusedAndTheAdapterGoesOn() throws IOException {
        Files.writeString(script, "x is (\n");
        try (Editor editor = Editor.in(folder, Map.of())) {
            editor.write("{not json");
            assertEquals("no program has been launched", editor.refusal("next"));
            assertEquals("cannot read file 'absent.eigs'", editor.refusal("launch", "program", "absent.eigs"));
            assertEquals(
                    "'args' must be a list of strings", editor.refusal("launch", "program", "main.eigs", "args", "a"));
            assertTrue(editor.refusal("launch").contains("'program'"));
            editor.refusal("setBreakpoints");
            editor.ask("launch", "program", "main.eigs");
            assertTrue(text(editor.setBreakpoints(script, "1").getFirst(), "message")
                    .contains("syntax error"));
            editor.ask("configurationDone");
            assertEquals("1", text(editor.await("exited"), "exitCode"));
        }
    }
}
