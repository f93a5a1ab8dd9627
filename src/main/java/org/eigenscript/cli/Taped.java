package org.eigenscript.cli;

import java.util.function.ToIntBiFunction;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.eigenscript.tape.Tape;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.jspecify.annotations.Nullable;

/** Records or replays a run. It stands apart from {@link Launch} so that other runs load nothing of the tapes. */
final class Taped {
    /** Set by a bundle's launcher. */
    private static final String IN_BUNDLE = "eigenscript.bundle";

    private Taped() {}

    static int run(
            Host host,
            @Nullable String traceFile,
            @Nullable Source source,
            ToIntBiFunction<BuiltinLibrary, @Nullable Source> program) {
        try (Tape tape = Tape.open(host, traceFile)) {
            // A bundle's script lies elsewhere than when it was recorded, and the tape knows its modules by the old
            // place.
            String name = Boolean.getBoolean(IN_BUNDLE) ? tape.recordedScriptName() : null;
            return program.applyAsInt(
                    tape.around(new BuiltinTable()),
                    source == null || name == null ? source : Source.of(name, source.text()));
        } catch (Tape.Refused e) {
            host.console().err(e.getMessage() + "\n");
            return Tape.REFUSED;
        }
    }
}
