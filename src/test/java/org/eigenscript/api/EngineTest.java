package org.eigenscript.api;

import static org.eigenscript.api.Vms.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.StringReader;
import java.io.StringWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.eigenscript.api.EigenScriptException.Kind;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The {@code javax.script} engine, used as frameworks use one. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EngineTest {
    @AutoClose
    private final ScriptEngine engine = Vms.checked().buildEngine();

    private final Invocable invocable = (Invocable) engine;

    private static Kind kindOf(ScriptException error) {
        return ((EigenScriptException) error.getCause()).kind();
    }

    @Test
    void theManagerFindsItAndSharesItsBindings() throws Exception {
        ScriptEngineManager manager = new ScriptEngineManager();
        manager.put("rate", 3);
        ScriptEngine found = manager.getEngineByExtension("eigs");
        assertEquals(6.0, found.eval(new StringReader("2 * rate")));
        manager.put("rate", 4);
        assertEquals(8.0, found.eval("2 * rate"));
        assertNull(found.get("rate"));
        found.eval("rate is 5");
        assertEquals(List.of(5.0, 4), List.of(found.eval("rate"), manager.get("rate")));
        ((AutoCloseable) found).close();
        assertThrows(IllegalStateException.class, () -> found.eval("1"));
        assertThrows(IllegalStateException.class, () -> found.eval("1", new SimpleBindings()));
    }

    @Test
    void itsOwnBindingsAreTheGlobals() throws ScriptException {
        Object logger = new Object();
        engine.put("x", 20);
        engine.put("logger", logger);
        engine.put("len", 1);
        engine.eval("y is x + 1\nloop while 0:\n    print of y");
        Bindings bindings = engine.getBindings(ScriptContext.ENGINE_SCOPE);
        assertEquals(Map.of("x", 20.0, "y", 21.0, "len", 1.0, "logger", logger), Map.copyOf(bindings));
        assertEquals(Kind.UNDEFINED_NAME, kindOf(assertThrows(ScriptException.class, () -> engine.eval("logger"))));
        bindings.clear();
        assertTrue(bindings.isEmpty());
        assertEquals(2.0, engine.eval("len of \"ab\""));
    }

    @Test
    void machineCodeNoticesARemovedBinding() throws Exception {
        engine.eval("x is 1\nx is [2]\ndefine read(n) as:\n    return [x]");
        for (int i = 0; i < 50; i++) {
            assertEquals(List.of(List.of(2.0)), invocable.invokeFunction("read", 0));
        }
        engine.getBindings(ScriptContext.ENGINE_SCOPE).remove("x");
        assertEquals(
                Kind.UNDEFINED_NAME,
                kindOf(assertThrows(ScriptException.class, () -> invocable.invokeFunction("read", 0))));
    }

    @Test
    void otherBindingsHoldTheirOwnVariables() throws ScriptException {
        engine.put("mine", 1);
        Bindings first = engine.createBindings();
        List<Integer> untouched = List.of(1);
        first.put("untouched", untouched);
        first.put("logger", new Object());
        engine.eval("xs is []\ndefine add(x) as:\n    append of [xs, x]", first);
        Bindings second = engine.createBindings();
        for (String name : List.of("xs", "untouched", "mine")) {
            assertThrows(ScriptException.class, () -> engine.eval(name, second), name);
        }
        assertThrows(ScriptException.class, () -> engine.eval("add of untouched[0]\nthrow of 1", first));
        assertEquals(List.of(1.0), first.get("xs"));
        assertSame(untouched, first.get("untouched"));
        assertEquals(Set.of("untouched", "logger", "xs", "add"), first.keySet());
        assertTrue(second.isEmpty());
        assertFalse(engine.getBindings(ScriptContext.ENGINE_SCOPE).containsKey("xs"));
    }

    @Test
    void aCompiledScriptServesAnyBindings() throws ScriptException {
        CompiledScript script = ((Compilable) engine).compile("s is 0\nfor i in range of n:\n    s += i\ns");
        for (int n = 0; n < 60; n++) {
            Bindings bindings = engine.createBindings();
            bindings.put("n", n);
            assertEquals(n * (n - 1) / 2.0, script.eval(bindings));
        }
        engine.put("n", 4);
        assertEquals(6.0, script.eval());
        assertThrows(ScriptException.class, () -> ((Compilable) engine).compile("x is )"));
    }

    @Test
    void errorsNameTheFileAndTheLine() {
        engine.put(ScriptEngine.FILENAME, "rules.eigs");
        ScriptException error = assertThrows(ScriptException.class, () -> engine.eval("1\n[1][5]"));
        assertEquals(
                List.of("rules.eigs", 2, Kind.INDEX_RANGE),
                List.of(error.getFileName(), error.getLineNumber(), kindOf(error)));
    }

    @Test
    void functionsAndModulesCanBeInvoked() throws Exception {
        engine.eval("import string\nn is 1\ndefine add(a, b) as:\n    return a + b");
        assertEquals(3.0, invocable.invokeFunction("add", 1, 2));
        assertEquals("a-b", invocable.invokeMethod(engine.get("string"), "join", List.of("a", "b"), "-"));
        for (String missing : List.of("absent", "n", "no name")) {
            assertThrows(NoSuchMethodException.class, () -> invocable.invokeFunction(missing));
        }
        assertThrows(NoSuchMethodException.class, () -> invocable.invokeMethod(Map.of(), "f"));
        assertThrows(IllegalArgumentException.class, () -> invocable.invokeMethod("text", "f"));
    }

    @Test
    @SuppressWarnings("unchecked")
    void functionsImplementInterfaces() throws ScriptException {
        assertNull(invocable.getInterface(IntBinaryOperator.class));
        engine.eval("applyAsInt is (a, b) => a / b\ncompare is (a, b) => b - a");
        IntBinaryOperator divide = invocable.getInterface(IntBinaryOperator.class);
        assertEquals(3, divide.applyAsInt(6, 2));
        assertThrows(ClassCastException.class, () -> divide.applyAsInt(1, 2));
        Comparator<Object> descending = invocable.getInterface(Comparator.class);
        assertEquals(-1, descending.reversed().compare(1, 2));
        assertFails(Kind.TYPE_MISMATCH, () -> descending.compare("a", List.of()));
        assertTrue(invocable
                .getInterface(engine.eval("{\"test\": (n) => n > 0}"), IntPredicate.class)
                .test(1));
    }

    @Test
    void aHostFunctionCallsBackIntoTheEngine() throws ScriptException {
        HostFunction run = arguments -> engine.eval((String) arguments.get(0));
        Bindings bindings = new SimpleBindings();
        bindings.put("run", run);
        engine.put("run", run);
        assertEquals(3.0, engine.eval("x is 2\nrun of \"x + 1\""));
        assertEquals(6.0, engine.eval("x is 5\nrun of \"x + 1\"", bindings));
        assertSame(run, bindings.get("run"));
    }

    @Test
    void theStreamsAreTheContexts() throws ScriptException {
        StringWriter out = new StringWriter();
        String line = "a" + "\u20ac".repeat(20_000);
        engine.getContext().setWriter(out);
        engine.getContext().setReader(new StringReader(line + "\nrest\n"));
        ScriptEngineFactory factory = engine.getFactory();
        engine.eval(factory.getProgram("print of (read_line of null)", factory.getOutputStatement("\"{\\\n")));
        assertEquals(line + "\n\"{\\\n\n", out.toString());
    }

    @Test
    void aForgottenEngineIsClosed() throws Exception {
        ThreadGroup[] threads = new ThreadGroup[1];
        useOnce(threads);
        Vms.collectUntil(() -> threads[0].activeCount() == 0);
        assertEquals(0, threads[0].activeCount());
    }

    private static void useOnce(ThreadGroup[] threads) throws ScriptException {
        ScriptEngine forgotten = new EigenScriptEngineFactory().getScriptEngine();
        forgotten.put("note", (HostFunction) _ -> {
            threads[0] = Thread.currentThread().getThreadGroup();
            return forgotten.get("x");
        });
        forgotten.eval("note of 0");
    }
}
