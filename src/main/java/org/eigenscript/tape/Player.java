package org.eigenscript.tape;

import java.util.Deque;
import org.eigenscript.heap.Value;
import org.eigenscript.platform.Console;
import org.eigenscript.vm.Builtin.TapeRole;
import org.eigenscript.vm.Caller;
import org.jspecify.annotations.Nullable;

/** Hands out a tape's inputs in order, and says when the program strays from them. */
final class Player {
    private final Deque<Input> inputs;
    private final Console console;
    private final boolean isStrict;
    private boolean hasRunOut;

    Player(Deque<Input> inputs, Console console, boolean isStrict) {
        this.inputs = inputs;
        this.console = console;
        this.isStrict = isStrict;
    }

    /** The recorded result, which the caller holds, or unbound for a call that must run live. A recorded error is raised. */
    long play(Caller caller, String builtin, TapeRole role) {
        Input input = role == TapeRole.EXTRA ? nextExtra(builtin) : next(caller, builtin);
        if (input == null) {
            return Value.UNBOUND;
        }
        String text = input.value();
        if (text == null) {
            stray(caller, "the recorded result of '" + builtin + "' is truncated", "reading live input");
            return Value.UNBOUND;
        }
        if (input.kind() == Format.ERROR) {
            throw ValueReader.error(text);
        }
        return ValueReader.held(caller, text);
    }

    private synchronized @Nullable Input nextExtra(String builtin) {
        Input next = inputs.peek();
        return next != null && next.builtin().equals(builtin) ? inputs.poll() : null;
    }

    private synchronized @Nullable Input next(Caller caller, String builtin) {
        Input input = inputs.poll();
        while (input != null && input.isExtra()) {
            mismatch(caller, builtin, input, "skipping it");
            input = inputs.poll();
        }
        if (input == null) {
            if (isStrict || !hasRunOut) {
                hasRunOut = true;
                stray(caller, "the tape has no record left for '" + builtin + "'", "reading live input from here on");
            }
        } else if (!input.builtin().equals(builtin)) {
            mismatch(caller, builtin, input, "using anyway");
        }
        return input;
    }

    private void mismatch(Caller caller, String builtin, Input input, String otherwise) {
        String names = isStrict
                ? "tape has '" + input.builtin() + "', program called '" + builtin + "'"
                : "expected '" + builtin + "', got '" + input.builtin() + "'";
        stray(caller, "replay name mismatch" + Format.DASH + names, otherwise);
    }

    private void stray(Caller caller, String how, String otherwise) {
        String outcome = isStrict ? "EIGS_REPLAY_STRICT" + Format.DASH + "aborting" : otherwise;
        console.err(Format.message(how + " (" + outcome + ")") + "\n");
        if (isStrict) {
            throw caller.exit(Tape.REFUSED);
        }
    }
}
