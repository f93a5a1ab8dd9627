package org.eigenscript.tape;

import org.eigenscript.builtins.BufferRequest;
import org.eigenscript.builtins.TcpCall;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.Builtin.TapeRole;
import org.eigenscript.vm.BuiltinFacts;
import org.eigenscript.vm.Builtins;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Tracer;
import org.jspecify.annotations.Nullable;

/** The builtins of a run with a tape. Both tiers call through here, so neither knows of the tape. */
final class TapedBuiltins implements Builtins {
    private final Builtins live;
    private final @Nullable Player player;
    private final @Nullable Recorder recorder;
    private final TapeRole[] roles;

    TapedBuiltins(Builtins live, @Nullable Player player, @Nullable Recorder recorder) {
        this.live = live;
        this.player = player;
        this.recorder = recorder;
        roles = new TapeRole[live.count()];
        for (int id = 0; id < roles.length; id++) {
            roles[id] = BuiltinFacts.tape(live.name(id));
        }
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
    public long call(Caller caller, int id, long arguments, int count) {
        TapeRole role = roles[id];
        if (role == TapeRole.REFUSED && player != null) {
            throw ScriptError.io(name(id)
                    + ": not replayable under EIGS_REPLAY (subprocess/concurrency boundary; see docs/TRACE.md)");
        }
        if (role == TapeRole.LIVE || role == TapeRole.REFUSED) {
            return live.call(caller, id, arguments, count);
        }
        if (role == TapeRole.RECORDED_TCP) {
            // Bad arguments raise and have no record.
            TcpCall.of(caller, name(id), arguments, count);
        }
        long result = switch (role) {
            case RECORDED_DRAW -> randomInteger(caller, id, arguments, count);
            case RECORDED_BUFFER -> readBuffer(caller, id, arguments, count);
            default -> input(caller, id, arguments, count);
        };
        return caller.heap().retain(result);
    }

    /** Like the two methods after it, this returns a value that the caller holds. */
    private long input(Caller caller, int id, long arguments, int count) {
        long result;
        try {
            result = replayedOrLive(caller, id, arguments, count);
        } catch (ScriptError e) {
            throw recorded(caller, id, e);
        }
        return recorded(caller, id, result);
    }

    /** Bad bounds raise and have no record, so a replay draws as well, to find out. */
    private long randomInteger(Caller caller, int id, long arguments, int count) {
        long drawn = live.call(caller, id, arguments, count);
        long replayed = replayed(caller, id);
        return recorded(caller, id, replayed == Value.UNBOUND ? drawn : replayed);
    }

    /** Bad arguments have no record, and that of a file over the cap is its size. */
    private long readBuffer(Caller caller, int id, long arguments, int count) {
        BufferRequest request = BufferRequest.of(arguments, count);
        if (request == null) {
            return Value.NULL;
        }
        long result;
        try {
            result = replayed(caller, id);
            if (result == Value.UNBOUND) {
                long size = caller.host().fileSize(request.path());
                result = size > request.cap()
                        ? Value.of((double) size)
                        : caller.hold(live.call(caller, id, arguments, count));
            }
        } catch (ScriptError e) {
            throw recorded(caller, id, e);
        }
        if (Value.isNumber(recorded(caller, id, result))) {
            throw request.overCap(NumberText.of(Value.number(result)));
        }
        return result;
    }

    private long replayedOrLive(Caller caller, int id, long arguments, int count) {
        long replayed = replayed(caller, id);
        return replayed != Value.UNBOUND ? replayed : caller.hold(live.call(caller, id, arguments, count));
    }

    private long replayed(Caller caller, int id) {
        return player == null ? Value.UNBOUND : player.play(caller, name(id), roles[id]);
    }

    private long recorded(Caller caller, int id, long result) {
        if (recorder != null) {
            recorder.input(
                    caller.pauses(),
                    roles[id] == TapeRole.EXTRA ? Format.EXTRA_RESULT : Format.RESULT,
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
