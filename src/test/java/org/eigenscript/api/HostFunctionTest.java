package org.eigenscript.api;

import static org.eigenscript.api.Vms.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.eigenscript.api.EigenScriptException.Kind;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Java functions that scripts call, and that call back. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostFunctionTest {
    @AutoClose
    private final EigenScript vm = Vms.checked().build();

    private void defineApply() {
        vm.define("apply", arguments -> ((ScriptFunction) arguments.get(0)).call(arguments.get(1)));
    }

    @Test
    void argumentsArriveAsTheyWerePassed() {
        vm.define("echo", arguments -> arguments);
        assertEquals(List.of(1.0, "b"), vm.eval("echo of [1, \"b\"]"));
        assertEquals(List.of(List.of(1.0, 2.0)), vm.eval("xs is [1, 2]\necho of xs"));
        assertEquals(List.of(), vm.eval("echo of []"));
        assertEquals(Arrays.asList((Object) null), vm.eval("echo of null"));
    }

    @Test
    void machineCodeCallsItEvenUnderTheNameOfAnIntrinsic() {
        vm.define("abs", arguments -> (double) arguments.get(0) + 1);
        vm.eval("define count(n) as:\n    s is 0\n    for i in range of n:\n        s is abs of s\n    return s");
        assertEquals(5000.0, vm.eval("count of 5000"));
        vm.define("abs", arguments -> (double) arguments.get(0) + 2);
        assertEquals(10_000.0, vm.eval("count of 5000"));
    }

    @Test
    void whatItThrowsCanBeCaughtOrBecomesTheCause() {
        IOException cause = new IOException("no disk");
        vm.define("fail", _ -> {
            throw cause;
        });
        vm.define("typed", _ -> {
            throw new EigenScriptException(Kind.TYPE_MISMATCH, "wants a str");
        });
        vm.define("odd", _ -> new Object());
        String caught = "try:\n    %s of 1\ncatch e:\n    r is [e.kind, e.message, e.line]\nr";
        assertEquals(List.of("value", "fail: no disk", 2.0), vm.eval(caught.formatted("fail")));
        assertEquals(List.of("type_mismatch", "wants a str", 2.0), vm.eval(caught.formatted("typed")));
        assertSame(cause, assertFails(Kind.VALUE, () -> vm.eval("fail of 1")).getCause());
        assertInstanceOf(
                IllegalArgumentException.class,
                assertFails(Kind.VALUE, () -> vm.eval("odd of 1")).getCause());
    }

    @Test
    void itCallsBackToAnyAllowedDepth() {
        defineApply();
        vm.eval("define down(n) as:\n    if n == 0:\n        return 0\n    return 1 + (apply of [down, n - 1])");
        assertEquals(3000.0, vm.eval("down of 3000"));
        assertFails(Kind.LIMIT, () -> vm.eval("down of -1"));
    }

    @Test
    void itAssignsGlobalsUnderALoopInMachineCode() {
        vm.define("bump", _ -> {
            vm.set("total", (double) vm.get("total") + 1);
            return null;
        });
        assertEquals(1500.0, vm.eval("total is 0\nfor i in range of 500:\n    total += 2\n    bump of null\ntotal"));
    }

    @Test
    void aScriptsOwnErrorsPassThroughIt() {
        defineApply();
        assertEquals(List.of(7.0), vm.eval("try:\n    apply of [(x) => throw of ([x]), 7]\ncatch e:\n    r is e\nr"));
        assertFails(Kind.INDEX_RANGE, () -> vm.eval("apply of [(x) => [1][x], 7]"));
        assertEquals(
                7,
                assertFails(Kind.EXIT, () -> vm.eval("try:\n    apply of [exit, 7]\ncatch e:\n    1"))
                        .value());
    }

    @Test
    void spawnedThreadsCallItAndUseHandlesFromBefore() {
        ScriptFunction wrap = (ScriptFunction) vm.eval("(x) => [x, \"text \" + (str of x)]");
        defineApply();
        vm.define("wrapped", arguments -> wrap.call(arguments.get(0)));
        assertEquals(List.of(124_750.0, 124_750.0, 124_750.0), vm.eval("""
                define work(n) as:
                    s is 0
                    for i in range of n:
                        s += (wrapped of (apply of [(x) => x, i]))[0]
                    return s
                workers is [spawn of [work, 500] for k in range of 2]
                own is work of 500
                [own, thread_join of workers[0], thread_join of workers[1]]
                """));
    }

    @Test
    void itCannotCloseItsOwnVm() {
        vm.define("quit", _ -> {
            vm.close();
            return null;
        });
        assertInstanceOf(
                IllegalStateException.class,
                assertFails(Kind.VALUE, () -> vm.eval("quit of 1")).getCause());
    }
}
