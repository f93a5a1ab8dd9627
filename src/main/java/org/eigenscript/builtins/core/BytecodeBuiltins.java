package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.sandbox.IsolatedRun;
import org.eigenscript.sandbox.StackBytecode;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Special;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Window;
import org.eigenscript.vm.runtime.SandboxLimits;

/** These run [untrusted code, and the C implementation's stack bytecode](sandbox.md). */
final class BytecodeBuiltins {
    private static final long DEFAULT_ITERATIONS = 1_000_000;
    private static final long DEFAULT_BYTES = 256 << 20;

    /** The budgets of calls and of time follow from that of iterations, and are far beyond what an honest run needs. */
    private static final long LEAST_CALLS = 10_000_000;

    private static final long CALLS_PER_ITERATION = 100;
    private static final long LEAST_SECONDS = 10;
    private static final long ITERATIONS_PER_SECOND = 100_000;

    private BytecodeBuiltins() {}

    @Builtin(
            name = "vm_run_bytecode",
            special = Special.RUN_BYTECODE,
            doc =
                    "Runs a chunk in the global scope and returns its result. Raises `value`, with the reason, if the descriptor is invalid or its ABI is not 1.",
            effect = CALLS_BACK)
    static long run(Caller caller, long descriptor) {
        return StackBytecode.run(caller, descriptor);
    }

    @Builtin(
            name = "sandbox_run",
            doc =
                    "Runs source text or a chunk that is not trusted, with only the pure builtins. Returns `{ok, result}`, and an `error` with `kind`, `message` and `line` if `ok` is false. That of an invalid descriptor has a `reason` too.",
            effect = READS)
    static long runInSandbox(
            Caller caller, @Window("[code, max_iterations?, max_bytes?, max_seconds?]") long arguments, int count) {
        int given = Arguments.spreadCount(arguments, count);
        long items = given == 0 ? arguments : Arguments.spread(arguments, count);
        long iterations = whole(limit(items, given, 1), DEFAULT_ITERATIONS);
        double seconds = limit(items, given, 3);
        return IsolatedRun.run(
                caller,
                caller.builtins().declared(),
                given == 0 ? Value.NULL : Arguments.get(items, 0),
                new IsolatedRun.Limits(
                        iterations,
                        whole(limit(items, given, 2), DEFAULT_BYTES),
                        Math.max(LEAST_CALLS, iterations * CALLS_PER_ITERATION),
                        seconds > 0 ? seconds : (double) (LEAST_SECONDS + iterations / ITERATIONS_PER_SECOND)));
    }

    /** Zero for one that is missing or null. */
    private static double limit(long items, int given, int index) {
        long limit = index < given ? Arguments.get(items, index) : Value.NULL;
        if (limit != Value.NULL && !Value.isNumber(limit)) {
            throw ScriptError.type(
                    "sandbox_run: a budget must be a number or null (got " + Value.typeName(limit) + ")");
        }
        return limit == Value.NULL ? 0 : Value.number(limit);
    }

    private static long whole(double limit, long otherwise) {
        return limit >= 1 ? Math.min((long) limit, SandboxLimits.UNLIMITED) : otherwise;
    }
}
