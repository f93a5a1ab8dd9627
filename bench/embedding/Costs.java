import java.util.function.IntConsumer;
import org.eigenscript.api.EigenScript;
import org.eigenscript.api.ScriptFunction;

/** What the Java API costs. Run it as a source file, with target/launcher/eigenscript.jar on the class path. */
final class Costs {
    private static final int ROUNDS = 7;
    private static final String LOOP = "s is 0\nfor i in range of n:\n    s += i % 7\ns";

    private Costs() {}

    /** Prints the best round's time for each of the operations that it does. */
    private static void measure(String what, int operations, IntConsumer round) {
        long best = Long.MAX_VALUE;
        for (int i = 0; i < ROUNDS; i++) {
            long start = System.nanoTime();
            round.accept(operations);
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.printf("%-50s %12.1f ns%n", what, (double) best / operations);
    }

    private static IntConsumer repeated(Runnable operation) {
        return times -> {
            for (int i = 0; i < times; i++) {
                operation.run();
            }
        };
    }

    private static void loopOverGlobals(boolean observed) {
        try (EigenScript vm = EigenScript.builder().observeGlobals(observed).build()) {
            ScriptFunction loop = vm.compile(LOOP);
            measure("a pass of a loop over globals, observeGlobals " + observed, 1_000_000, passes -> {
                vm.set("n", passes);
                loop.call();
            });
        }
    }

    public static void main(String[] arguments) {
        measure("make a VM, evaluate 1 + 1 and close it", 300, repeated(() -> {
            try (EigenScript vm = EigenScript.create()) {
                vm.eval("1 + 1");
            }
        }));
        try (EigenScript vm = EigenScript.create()) {
            vm.define("java", given -> given.get(0));
            vm.eval("""
                    define add(a, b) as:
                        return a + b
                    define call_out(n) as:
                        for i in range of n:
                            java of i
                    define local_loop(n) as:
                        local t is 0
                        for k in range of n:
                            t += k % 7
                        return t
                    define json(n) as:
                        for k in range of n:
                            json_decode of (json_encode of {"id": k, "tags": ["a", "b"]})
                    """);
            ScriptFunction add = vm.function("add");
            measure("call a script's function from Java", 30_000, repeated(() -> add.call(1, 2)));
            measure("call a Java function from a script", 200_000, vm.function("call_out")::call);
            measure("encode and decode a small JSON record", 100_000, vm.function("json")::call);
            measure("a pass of a loop in a function", 10_000_000, vm.function("local_loop")::call);
        }
        loopOverGlobals(true);
        loopOverGlobals(false);
    }
}
