package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Builtin.Special;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Window;
import org.eigenscript.vm.ops.Truth;
import org.eigenscript.vm.ops.ValueText;

/** These run code, raise errors and end the program. */
final class ControlBuiltins {
    private static final int LARGEST_STATUS = 255;

    private ControlBuiltins() {}

    @Builtin(
            name = "throw",
            special = Special.THROW,
            intrinsic = Intrinsic.THROW,
            doc = "Raises `value`, which `catch` receives as it is.",
            effect = READS,
            pure = true)
    @SuppressWarnings("DoNotCallSuggester")
    static void raise(Caller caller, long value) {
        throw caller.thrown(value);
    }

    @Builtin(
            name = "assert",
            intrinsic = Intrinsic.ASSERT,
            doc = "Raises an `assert` error, with the text of `message`, unless `condition` is true.",
            effect = READS,
            pure = true)
    static void check(Caller caller, @Window("[condition, message?]") long arguments, int count) {
        int size = Arguments.spreadCount(arguments, count);
        Arguments.requireAtMost("assert", 2, size);
        if (size < 2) {
            if (count == 0 || !Truth.of(Arguments.get(arguments, 0))) {
                throw new ScriptError(ErrorKind.ASSERT, "ASSERT FAIL");
            }
            return;
        }
        long items = Arguments.spread(arguments, count);
        if (!Truth.of(Arguments.get(items, 0))) {
            throw new ScriptError(ErrorKind.ASSERT, "ASSERT FAIL: " + ValueText.of(caller, Arguments.get(items, 1)));
        }
    }

    @Builtin(
            name = "exit",
            doc =
                    "Ends the program with a whole `status` up to 255. Null is 0, and a negative one counts down from 256. No `catch` stops it.",
            effect = READS)
    static void exit(Caller caller, @Window("status") long arguments, int count) {
        int size = Arguments.spreadCount(arguments, count);
        long status = size == 0 ? Value.NULL : Arguments.get(Arguments.spread(arguments, count), 0);
        if (size > 1 || (status != Value.NULL && !Value.isNumber(status))) {
            throw ScriptError.type(
                    "exit: status must be a number or null (got " + (size > 1 ? "list" : Value.typeName(status)) + ")");
        }
        double number = status == Value.NULL ? 0 : Value.number(status);
        if (number != Math.rint(number) || Math.abs(number) > LARGEST_STATUS) {
            throw ScriptError.value(
                    "exit: status must be a whole number from -255 to 255 (got " + NumberText.inMessage(number) + ")");
        }
        throw caller.exit((int) number & LARGEST_STATUS);
    }

    @Builtin(
            name = "args",
            tape = TapeRole.RECORDED,
            doc = "A list of the command-line arguments after the script's name.",
            effect = READS)
    static long arguments(Caller caller) {
        Heap heap = caller.heap();
        long list = caller.hold(Lists.create(heap, caller.scriptArguments().size()));
        for (String argument : caller.scriptArguments()) {
            Lists.addToFresh(heap, list, Strings.of(heap, argument));
        }
        return heap.retain(list);
    }

    @Builtin(
            name = "eval",
            special = Special.EVAL,
            doc = "Runs `source` in the scope of the call. Returns the value of its last statement.",
            effect = CALLS_BACK)
    static long evaluate(Caller caller, String source) {
        return caller.evaluate(source);
    }

    @Builtin(
            name = "load_file",
            special = Special.LOAD_FILE,
            doc =
                    "Runs a file in the global scope, or in the module that is being imported. Raises `io` if it cannot be read, and `parse` if it is malformed.",
            effect = CALLS_BACK,
            usage = "load_file requires a string path argument")
    static long loadFile(Caller caller, String path) {
        return caller.loadFile(path);
    }

    @Builtin(
            name = "dispatch",
            special = Special.DISPATCH,
            doc =
                    "Calls the function at index `key` of the list `table` with `arg`. A null or missing entry gives null.",
            effect = CALLS_BACK,
            pure = true,
            usage = "dispatch requires [table, key, arg]")
    static long dispatch(Caller caller, long table, long key, long arg) {
        long target = caller.dispatchTarget(table, key);
        return target == Value.NULL ? Value.NULL : caller.call(Arguments.keep(caller, target), arg);
    }
}
