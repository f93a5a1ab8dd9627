package org.eigenscript.tape;

import org.eigenscript.builtins.audio.MixerFormat;
import org.eigenscript.builtins.gfx.ReplayedEvents;
import org.eigenscript.builtins.io.ReadRequest;
import org.eigenscript.builtins.store.RecordKeys;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.PauseSource;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.BuiltinFacts;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Tracer;
import org.jspecify.annotations.Nullable;

/** The builtins of a run with a tape. Both tiers call through here, so neither knows of the tape. */
final class TapedBuiltins implements BuiltinLibrary {
    private final BuiltinLibrary live;
    private final @Nullable Player player;
    private final @Nullable Recorder recorder;
    private final TapeRole[] roles;

    TapedBuiltins(BuiltinLibrary live, @Nullable Player player, @Nullable Recorder recorder) {
        this.live = live;
        this.player = player;
        this.recorder = recorder;
        roles = new TapeRole[live.count()];
        for (int id = 0; id < roles.length; id++) {
            roles[id] = BuiltinFacts.tape(live.name(id));
        }
    }

    @Override
    public BuiltinLibrary declared() {
        return live.declared();
    }

    @Override
    public int count() {
        return live.count();
    }

    @Override
    public String name(int id) {
        return live.name(id);
    }

    @Override
    public boolean onlyReads(int id) {
        return live.onlyReads(id);
    }

    @Override
    public boolean callsBack(int id) {
        return live.callsBack(id);
    }

    @Override
    public @Nullable Tracer tracer() {
        return recorder;
    }

    @Override
    public Host moduleHost(Host host, PauseSource pauses) {
        return ModuleHost.around(host, pauses, player == null ? null : player.modules, recorder);
    }

    @Override
    public long call(Caller caller, int id, long arguments, int count) {
        TapeRole role = roles[id];
        if (role == TapeRole.REFUSED && player != null) {
            throw ScriptError.io(name(id)
                    + ": not replayable under EIGS_REPLAY (subprocess/concurrency boundary; see docs/TRACE.md)");
        }
        if (role == TapeRole.LIVE || role == TapeRole.REFUSED) {
            return live.call(caller, id, arguments, count);
        }
        try {
            ArgumentCheck.run(live, caller, id, arguments, count);
        } catch (ScriptError badArguments) {
            if (player != null && player.isOfFirstFormat() && (role == TapeRole.RECORDED || isExtra(role))) {
                return caller.heap().retain(player.play(caller, name(id)));
            }
            throw badArguments;
        }
        long result;
        try {
            result = player == null
                    ? caller.hold(live.call(caller, id, arguments, count))
                    : replayed(player, caller, id, arguments, count);
        } catch (ScriptError e) {
            throw recorded(caller, id, e);
        }
        return caller.heap().retain(recorded(caller, id, result));
    }

    private static boolean isExtra(TapeRole role) {
        return role == TapeRole.EXTRA || role == TapeRole.EXTRA_EVENT;
    }

    /** The result, which the caller holds. */
    private long replayed(Player tape, Caller caller, int id, long arguments, int count) {
        TapeRole role = roles[id];
        boolean isEffect = role == TapeRole.EFFECT
                || role == TapeRole.WRITE
                || role == TapeRole.KEYED_EFFECT
                || role == TapeRole.MIXER_EFFECT;
        if (isEffect && tape.isOfFirstFormat()) {
            return harmlessly(caller, id, arguments, count);
        }
        if (role == TapeRole.RECORDED_TEXT && tape.isOfFirstFormat()) {
            long list = tape.play(caller, Format.FIRST_TEXT_RECORD);
            byte[] bytes = Value.isList(list) ? Numbers.bytes(caller.heap(), list) : new byte[0];
            return caller.hold(Numbers.stringOfBytes(caller.heap(), bytes));
        }
        long result = tape.play(caller, name(id));
        if (role == TapeRole.WRITE) {
            harmlessly(caller, id, arguments, count);
        } else if (role == TapeRole.KEYED_EFFECT) {
            RecordKeys.replay(caller.heap(), name(id), arguments, count, result);
        } else if (role == TapeRole.MIXER_EFFECT) {
            MixerFormat.replay(caller, name(id), arguments, count, result);
        } else if (role == TapeRole.EXTRA_EVENT) {
            ReplayedEvents.apply(caller, result);
        } else if (role == TapeRole.RECORDED_BUFFER && Value.isNumber(result)) {
            throw ReadRequest.of(name(id), arguments, count, ReadRequest.BUFFER_CAP)
                    .overCap(NumberText.of(Value.number(result)));
        }
        return result;
    }

    private long harmlessly(Caller caller, int id, long arguments, int count) {
        ScratchFiles files = caller.state(ScratchFiles.class, ScratchFiles::new);
        if (roles[id] == TapeRole.KEYED_EFFECT) {
            RecordKeys.allowDuplicates(caller);
        }
        return caller.hold(live.call(files.confine(caller), id, arguments, count));
    }

    private long recorded(Caller caller, int id, long result) {
        if (recorder != null) {
            recorder.input(
                    caller.pauses(),
                    isExtra(roles[id]) ? Format.EXTRA_RESULT : Format.RESULT,
                    name(id),
                    ValueWriter.whole(result));
        }
        return result;
    }

    private ScriptError recorded(Caller caller, int id, ScriptError error) {
        if (recorder != null) {
            recorder.input(caller.pauses(), Format.ERROR, name(id), ValueWriter.error(error));
        }
        return error;
    }
}
