package org.eigenscript.tools;

import java.util.function.IntSupplier;
import org.eigenscript.vm.Deadline;
import org.eigenscript.vm.Vm;

/** The time limit that {@code --timeout} sets for a program, or for each file of {@code --test}. */
public final class Timeout {
    public static final String FLAG = "--timeout";
    public static final String USAGE = FLAG + " needs a number of seconds, or 0 for no limit";

    /** The status that the {@code timeout} command gives. */
    private static final int TIMED_OUT = 124;

    private Timeout() {}

    public static boolean isValid(String seconds) {
        return seconds.matches("[0-9]{1,9}(\\.[0-9]{1,9})?");
    }

    /** Returns the program's exit status, unless the time runs out. The number must be valid. */
    public static int run(Vm vm, String seconds, IntSupplier program) {
        long nanos = (long) (Double.parseDouble(seconds) * 1e9);
        if (nanos == 0) {
            return program.getAsInt();
        }
        try (Deadline deadline = Deadline.after(vm, nanos)) {
            int status = program.getAsInt();
            vm.host.console().flush();
            if (!deadline.hasPassed()) {
                return status;
            }
        }
        vm.host.console().err("Error: the time limit of " + seconds + " s has passed\n");
        vm.host.console().abandon();
        return TIMED_OUT;
    }
}
