package org.eigenscript.tape;

import java.io.IOException;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.jspecify.annotations.Nullable;

/** The recording and the replaying of one VM's run. Either may be off, and usually both are. */
public final class Tape implements AutoCloseable {
    /** The exit status for a tape that cannot be replayed, or that a replay strays from. */
    public static final int REFUSED = 3;

    /** The tape to replay is missing, foreign or damaged. The message is a whole line for the user. */
    public static final class Refused extends Exception {
        private static final long serialVersionUID = 1;

        Refused(String reason) {
            super(Format.message(reason), null, false, false);
        }
    }

    private final @Nullable Player player;
    private final @Nullable Recorder recorder;

    private Tape(@Nullable Player player, @Nullable Recorder recorder) {
        this.player = player;
        this.recorder = recorder;
    }

    /**
     * Starts what {@code EIGS_REPLAY} and {@code EIGS_TRACE} ask for.
     *
     * @param traceFile where to record, in place of {@code EIGS_TRACE}
     */
    public static Tape open(Host host, @Nullable String traceFile) throws Refused {
        // The replay is read first: it may be the very file that the recording empties.
        String replayed = setting(host, "EIGS_REPLAY");
        Player player = replayed == null ? null : TapeReader.player(host, replayed);
        String recorded = traceFile != null ? traceFile : setting(host, "EIGS_TRACE");
        return new Tape(player, recorded == null ? null : record(host, recorded));
    }

    private static @Nullable Recorder record(Host host, String path) {
        try {
            return new Recorder(host.openOutput(path), path, host.console());
        } catch (IOException e) {
            host.console().err(Format.message("cannot open EIGS_TRACE=" + path + ": " + FileErrors.reason(e)) + "\n");
            return null;
        }
    }

    private static @Nullable String setting(Host host, String name) {
        String value = host.env(name);
        return value == null || value.isEmpty() ? null : value;
    }

    /** Reads a whole tape, to see that it can be replayed. */
    public static void check(Host host, String path) throws Refused {
        TapeReader.player(host, path);
    }

    /** The name that the main script had in the run that is replayed: a VM first asks whether that is a file. */
    public @Nullable String recordedScriptName() {
        return player == null || player.modules == null ? null : player.modules.firstArgumentOf("isFile");
    }

    /** The builtins to give the VM: these very ones when there is nothing to record or replay. */
    public BuiltinLibrary around(BuiltinLibrary live) {
        return player == null && recorder == null ? live : new TapedBuiltins(live, player, recorder);
    }

    @Override
    public void close() {
        if (recorder != null) {
            recorder.close();
        }
    }
}
