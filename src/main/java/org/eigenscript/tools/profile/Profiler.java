package org.eigenscript.tools.profile;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.IntSupplier;
import org.eigenscript.vm.runtime.Sampler;
import org.eigenscript.vm.runtime.Vm;

/** Runs a program under {@code --profile}. */
public final class Profiler {
    /** Where the flame graph goes unless the command line says otherwise. */
    public static final String PICTURE = "eigenscript-profile.svg";

    private static final int FAILURE = 1;

    private Profiler() {}

    /** Returns the program's exit status. The file is opened first, so that no long run is wasted on a bad path. */
    public static int run(Vm vm, String picture, IntSupplier program) {
        try (OutputStream file = vm.host.openOutput(picture)) {
            Times times = new Times();
            int status;
            try (Sampler _ = Sampler.start(vm, times)) {
                status = program.getAsInt();
            }
            vm.host.console().err(Tables.of(times));
            file.write(FlameGraph.of(times.root).getBytes(StandardCharsets.UTF_8));
            vm.host.console().err("\nFlame graph: " + picture + "\n");
            return status;
        } catch (IOException e) {
            vm.host.console().err("Error: cannot write file '" + picture + "'\n");
            return FAILURE;
        }
    }
}
