package org.eigenscript.builtins.audio;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.NULL;

import org.eigenscript.audio.Playback;
import org.eigenscript.audio.Recording;
import org.eigenscript.audio.SampleQueue;
import org.eigenscript.audio.SoundCard;
import org.eigenscript.audio.SoundFormat;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.jspecify.annotations.Nullable;

/** A stream plays samples as a program makes them, and a capture records; each opens as `audio_open` does, on a device of its own. */
final class LiveSoundBuiltins {
    private static final int MAX_READ = 2048;
    private static final double FULL_SCALE = -Short.MIN_VALUE;

    private LiveSoundBuiltins() {}

    @Builtin(name = "audio_stream_open", tape = TapeRole.EFFECT, doc = "Opens the stream afresh.", effect = READS)
    static int openStream(Caller caller, long format) {
        SoundFormat wanted = SoundArguments.format("audio_stream_open", format);
        return Devices.of(caller).stream.open(caller, host -> SoundCard.play(host, wanted, new SampleQueue()));
    }

    @Builtin(
            name = "audio_stream_push",
            tape = TapeRole.EFFECT,
            doc =
                    "Queues samples. Gives 1, or 0 if there are none or no stream is open. More than 2^26 waiting raises `limit`.",
            effect = READS)
    static int push(Caller caller, @Param({LIST, BUFFER, NULL}) long samples) {
        short[] pcm = samples == Value.NULL
                ? new short[0]
                : Samples.of("audio_stream_push", samples).toPcm(caller.heap());
        SampleQueue queue = queue(caller);
        if (queue == null || pcm.length == 0) {
            return 0;
        }
        if (!queue.offer(pcm)) {
            throw ScriptError.limit("audio_stream_push: no room for " + pcm.length
                    + " more samples; push only while audio_stream_queued is low");
        }
        return 1;
    }

    @Builtin(
            name = "audio_stream_queued",
            tape = TapeRole.RECORDED,
            doc = "The number of samples that wait in the stream.",
            effect = READS)
    static int queued(Caller caller) {
        SampleQueue queue = queue(caller);
        return queue == null ? 0 : queue.size();
    }

    @Builtin(name = "audio_stream_clear", doc = "Drops the samples that wait.", effect = READS)
    static void clearStream(Caller caller) {
        SampleQueue queue = queue(caller);
        if (queue != null) {
            queue.clear();
        }
    }

    @Builtin(name = "audio_stream_close", doc = "Drops them, and closes the stream.", effect = READS)
    static void closeStream(Caller caller) {
        Devices.of(caller).stream.close(caller);
    }

    private static @Nullable SampleQueue queue(Caller caller) {
        Playback<SampleQueue> device = Devices.of(caller).stream.get();
        return device == null ? null : device.source();
    }

    @Builtin(
            name = "audio_capture_open",
            tape = TapeRole.RECORDED_IF_VALID,
            doc = "Starts to record afresh.",
            effect = READS)
    static int openCapture(Caller caller, long format) {
        SoundFormat wanted = SoundArguments.format("audio_capture_open", format);
        return Devices.of(caller).capture.open(caller, host -> SoundCard.record(host, wanted));
    }

    @Builtin(
            name = "audio_capture_read",
            tape = TapeRole.RECORDED,
            doc =
                    "A buffer of the oldest unread samples: at most 2,048, and perhaps none. `null` if no capture is open. Raises `limit` once if more than 2^26 were left unread.",
            effect = READS)
    static long read(Caller caller) {
        Recording recording = Devices.of(caller).capture.get();
        if (recording == null) {
            return Value.NULL;
        }
        if (recording.takeOverflow()) {
            throw ScriptError.limit("audio_capture_read: the newest samples were lost, because too many were unread");
        }
        short[] pcm = recording.take(MAX_READ);
        return Samples.buffer(caller, pcm.length, i -> pcm[i] / FULL_SCALE);
    }

    @Builtin(name = "audio_capture_close", doc = "Stops recording, and drops the unread samples.", effect = READS)
    static void closeCapture(Caller caller) {
        Devices.of(caller).capture.close(caller);
    }
}
