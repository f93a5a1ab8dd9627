package org.eigenscript.cli;

import java.util.function.ToIntFunction;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.platform.Host;
import org.eigenscript.tape.Tape;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.jspecify.annotations.Nullable;

/** Records or replays a run. It stands apart from {@link Launch} so that other runs load nothing of the tapes. */
final class Taped {
    private Taped() {}

    static int run(Host host, @Nullable String traceFile, ToIntFunction<BuiltinLibrary> program) {
        try (Tape tape = Tape.open(host, traceFile)) {
            return program.applyAsInt(tape.around(new BuiltinTable()));
        } catch (Tape.Refused e) {
            host.console().err(e.getMessage() + "\n");
            return Tape.REFUSED;
        }
    }
}
