package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.HexFormat;
import java.util.Objects;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;

/** Clocks, variables and other facts of the process that runs the script. */
final class SystemBuiltins {
    private static final int MAX_RANDOM_DIGITS = 1 << 24;
    private static final int MAX_STATUS = 255;

    private SystemBuiltins() {}

    @Builtin(
            name = "env_get",
            tape = TapeRole.RECORDED,
            doc = "The value of an environment variable; \"\" when it is not set.",
            effect = READS)
    static String variable(Caller caller, String name) {
        return Objects.requireNonNullElse(caller.host().env(name), "");
    }

    @Builtin(
            name = "exe_path",
            tape = TapeRole.RECORDED,
            doc = "The absolute path of the `eigenscript` command, for running another script.",
            effect = READS)
    static String executable(Caller caller) {
        return caller.host().executablePath();
    }

    @Builtin(
            name = "set_exit_code",
            doc =
                    "Sets the status, from 0 to 255, with which the program ends unless it fails or calls `exit`. The last call counts.",
            effect = READS)
    static void setExitCode(Caller caller, double status) {
        if (status < 0 || status > MAX_STATUS || status != Math.rint(status)) {
            throw ScriptError.value("set_exit_code: status must be a whole number in 0.." + MAX_STATUS + " (got "
                    + NumberText.inMessage(status) + ")");
        }
        caller.setExitCode((int) status);
    }

    @Builtin(
            name = "monotonic_ns",
            tape = TapeRole.RECORDED,
            doc = "Nanoseconds on a clock that never goes back. Only differences have a meaning.",
            effect = READS)
    static double nanoseconds(Caller caller) {
        return (double) caller.host().nanoTime();
    }

    @Builtin(
            name = "monotonic_ms",
            tape = TapeRole.RECORDED,
            doc = "The same clock in milliseconds, with a fraction.",
            effect = READS)
    static double milliseconds(Caller caller) {
        return (double) caller.host().nanoTime() / 1e6;
    }

    @Builtin(
            name = "clock_unix",
            tape = TapeRole.RECORDED,
            doc = "Seconds since 1970, with a fraction.",
            effect = READS)
    static double unixSeconds(Caller caller) {
        return caller.host().unixSeconds();
    }

    @Builtin(
            name = "_call_site",
            doc = "The `file` and `line` from which the calling module was called; null if it was not.",
            effect = CALLS_BACK)
    static long callSite(Caller caller) {
        Raised.Frame call = caller.outerCall();
        if (call == null) {
            return Value.NULL;
        }
        Heap heap = caller.heap();
        String here = caller.host().workingDirectory() + "/";
        String file = call.file().startsWith(here) ? call.file().substring(here.length()) : call.file();
        long site = caller.hold(Dicts.create(heap));
        Dicts.putField(heap, site, "file", Strings.of(heap, file));
        Dicts.putField(heap, site, "line", Value.of(call.line()));
        return heap.retain(site);
    }

    @Builtin(name = "usleep", doc = "Pauses the thread, with all its tasks.", effect = READS)
    static void sleep(Caller caller, double microseconds) {
        Blocking.sleep(caller, (long) (microseconds * 1000));
    }

    @Builtin(
            name = "random_hex",
            tape = TapeRole.RECORDED,
            effect = READS,
            doc =
                    "`count` hexadecimal digits, at most 16,777,216, that are fit for secrets. `seed_random` does not affect them.")
    static String randomHex(Caller caller, double count) {
        if (count > MAX_RANDOM_DIGITS) {
            throw ScriptError.limit("random_hex: " + NumberText.of(count) + " digits are too many (the limit is "
                    + MAX_RANDOM_DIGITS + ")");
        }
        int digits = (int) count;
        if (digits < 0 || digits != count) {
            throw ScriptError.value(
                    "random_hex: count must be a whole number, 0 or more (got " + NumberText.inMessage(count) + ")");
        }
        return HexFormat.of()
                .formatHex(caller.host().secureRandomBytes((digits + 1) / 2))
                .substring(0, digits);
    }
}
