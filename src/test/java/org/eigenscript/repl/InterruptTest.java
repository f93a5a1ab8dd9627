package org.eigenscript.repl;

import static org.eigenscript.repl.User.CTRL_C;
import static org.eigenscript.repl.User.pasted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Presses Ctrl-C, on a real pseudo-terminal, while entries run. Each entry prints "ready" when the time has come. */
class InterruptTest {
    private static final String READY = "ready\r\n";

    /** Long enough for an entry to get from its print into its wait. It must be stopped either way. */
    private static final int SETTLE_MILLIS = 200;

    @TempDir
    Path home;

    private User user(String tier) throws Exception {
        User user = new User(home, Map.of(tier, "1", "EIGS_STATS", "1"));
        user.prompt();
        return user;
    }

    private static void pressWhenReady(User user) throws Exception {
        user.pty.await(READY);
        Thread.sleep(SETTLE_MILLIS);
        user.pty.type(CTRL_C);
    }

    private static void interrupt(User user, String entry) throws Exception {
        user.start(pasted(entry + "\n"));
        pressWhenReady(user);
        String shown = user.prompt();
        assertTrue(shown.contains(": interrupted"), shown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"EIGS_JIT_OFF", "EIGS_JIT_EAGER"})
    void hotLoopsStopAndKeepTheirVariables(String tier) throws Exception {
        try (User user = user(tier)) {
            interrupt(user, """
                    n is 0
                    loop while 1:
                        n += 1
                        last is [n]
                        if n == 5000:
                            print of "ready"
                    """);
            assertEquals("=> [true, true]", user.enter("[n >= 5000, last[0] == n]"));
            interrupt(user, """
                    define fib(k) as:
                        held is [k]
                        if k < 2:
                            return k
                        return (fib of (k - 1)) + (fib of (k - 2))
                    print of "ready"
                    unobserved:
                        sort_by of [[90, 91], fib]
                    """);
            assertEquals("=> 55", user.enter("fib of 10"));
            assertEquals("=> false", user.enter("converged of n"));
            user.leave();
            assertEquals(tier.equals("EIGS_JIT_OFF"), user.pty.transcript().contains("\"compiled_functions\": 0"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"EIGS_JIT_OFF", "EIGS_JIT_EAGER"})
    void aTryCatchesOnlyTheFirstPress(String tier) throws Exception {
        try (User user = user(tier)) {
            user.start(pasted("""
                    caught is []
                    loop while 1:
                        try:
                            print of "ready"
                            loop while 1:
                                0
                        catch e:
                            append of [caught, e.kind]
                    """));
            pressWhenReady(user);
            pressWhenReady(user);
            user.prompt();
            assertEquals("=> [\"interrupt\"]", user.enter("caught"));
            user.leave();
        }
    }

    @Test
    void waitsWakeAndCanBeTriedAgain() throws Exception {
        try (User user = user("EIGS_JIT_EAGER")) {
            user.enter("c is channel of null");
            interrupt(user, "print of \"ready\"\nusleep of 1e12");
            interrupt(user, "print of \"ready\"\nrecv of c");
            interrupt(user, "print of \"ready\"\nloop while 1:\n    send of [c, [\"full\"]]");
            user.enter("gate is channel of null");
            user.enter("worker is spawn of (() => recv of gate)");
            interrupt(user, "print of \"ready\"\nthread_join of worker");
            user.enter("send of [gate, \"through\"]");
            assertEquals("=> through", user.enter("thread_join of worker"));
            user.leave();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"EIGS_JIT_OFF", "EIGS_JIT_EAGER"})
    void tasksThatYieldSurviveAndOneThatNeverDoesIsEnded(String tier) throws Exception {
        try (User user = user(tier)) {
            user.enter(pasted("""
                    turns is 0
                    define polite() as:
                        loop while 1:
                            turns += 1
                            task_yield of null
                    define greedy() as:
                        print of "ready"
                        loop while 1:
                            junk is [turns]
                    a is task_spawn of polite
                    """));
            interrupt(user, "print of \"ready\"\ntask_join of a");
            interrupt(user, "print of \"ready\"\nloop while 1:\n    task_yield of null");
            interrupt(user, "b is task_spawn of greedy\ntask_join of a");
            assertEquals("=> [true, false]", user.enter("[task_alive of a, task_alive of b]"));
            assertEquals("=> 1", user.enter(pasted("before is turns\ntask_yield of null\nturns - before")));
            user.leave();
        }
    }

    @Test
    void threadsRunAndCollectAtThePromptAndEndWithIt() throws Exception {
        try (User user = user("EIGS_JIT_EAGER")) {
            user.enter(pasted("""
                    gate is channel of null
                    define churn() as:
                        recv of gate
                        for i in range of 200000:
                            ring is [i]
                            append of [ring, ring]
                        print of (6 * 700)
                        loop while 1:
                            0
                    spawn of churn
                    spawn of (() => usleep of 1e12)
                    """));
            user.enter("send of [gate, 1]");
            user.pty.await("4200");
            user.leave();
        }
    }

    @Test
    void aLongBuiltinStops() throws Exception {
        try (User user = user("EIGS_JIT_OFF")) {
            interrupt(
                    user,
                    "tree is [1]\nfor i in range of 50:\n    tree is [tree, tree]\nprint of \"ready\"\nsum of tree");
            assertEquals("=> 2", user.enter("len of tree"));
            user.leave();
        }
    }

    @Test
    void anInterruptedReadTakesNoKeyFromTheEditor() throws Exception {
        try (User user = user("EIGS_JIT_OFF")) {
            interrupt(user, "print of \"ready\"\nread_line of null");
            assertEquals("=> 42", user.enter("6 * 7"));
            user.start("[print of \"ready\", read_line of null][1] + \"!\"");
            user.pty.await(READY);
            user.pty.type("typed\r");
            assertTrue(user.prompt().endsWith("=> typed!"));
            user.leave();
        }
    }

    @Test
    void aStuckBuiltinOffersAWayOut() throws Exception {
        try (User user = user("EIGS_JIT_OFF")) {
            // The thread has borrowed from its lists, so a collection waits for its sum, which never ends.
            user.enter(pasted("import gc\ntree is [1]\nfor i in range of 50:\n    tree is [tree, tree]\n"));
            user.start("[spawn of [sum, tree], usleep of 1000000, print of \"ready\", gc.collect of null]");
            pressWhenReady(user);
            user.pty.await("\r\n");
            // Presses in quick succession count as one.
            Thread.sleep(1500);
            user.pty.type(CTRL_C);
            user.pty.await("Ctrl-C again quits");
            user.pty.type(CTRL_C);
            assertEquals(130, user.pty.exitStatus());
        }
    }
}
