package org.eigenscript.tape;

import java.util.Deque;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** Hands out a tape's inputs in order, and ends the program when it strays from them. */
final class Player {
    private final Deque<Input> inputs;

    /** Null for a tape of {@linkplain Format#FIRST_VERSION the first format}. */
    final @Nullable ModuleAnswers modules;

    Player(Deque<Input> inputs, @Nullable ModuleAnswers modules) {
        this.inputs = inputs;
        this.modules = modules;
    }

    boolean isOfFirstFormat() {
        return modules == null;
    }

    /** The recorded result, which the caller holds. A recorded error is raised. */
    long play(Caller caller, String builtin) {
        Input input = next();
        if (input == null) {
            throw stray(caller, "the tape has no record left for '" + builtin + "'");
        }
        if (!input.builtin().equals(builtin)) {
            throw stray(
                    caller, "the tape has '" + input.builtin() + "' next, but the program called '" + builtin + "'");
        }
        String text = input.value();
        if (text == null) {
            throw stray(caller, "the recorded result of '" + builtin + "' is truncated");
        }
        if (input.kind() == Format.ERROR) {
            throw ValueReader.error(text);
        }
        return ValueReader.held(caller, text);
    }

    private synchronized @Nullable Input next() {
        return inputs.poll();
    }

    private static RuntimeException stray(Caller caller, String how) {
        caller.host().console().err(Format.message(how + "; the replay stops here") + "\n");
        return caller.exit(Tape.REFUSED);
    }
}
