package org.eigenscript.builtins.audio;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.STRING;

import java.io.IOException;
import org.eigenscript.audio.SampleCoding;
import org.eigenscript.audio.SoundFormat;
import org.eigenscript.audio.Wav;
import org.eigenscript.builtins.io.FileCall;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** What the module `audio` is built on. A {@code name} is the module's function, for messages. */
final class SoundBuiltins {
    private SoundBuiltins() {}

    @Builtin(name = "_audio_converted", doc = "A sound in another format.", effect = READS)
    static long converted(Caller caller, String name, long sound, long rate, long channels) {
        if (!Value.isNumber(rate) || !Value.isNumber(channels)) {
            throw ScriptError.type(name + ": rate and channels must be numbers (got " + Value.typeName(rate) + " and "
                    + Value.typeName(channels) + ")");
        }
        SoundFormat target = SoundArguments.format(name, Value.number(rate), Value.number(channels));
        Sound source = Sound.of(caller, name, sound);
        int from = source.format().channels();
        int to = target.channels();
        if (from != to && from != 1 && to != 1) {
            throw ScriptError.value(
                    name + ": cannot turn " + from + " channels into " + to + "; convert the sound to 1 first");
        }
        long frames = Math.ceilDiv(
                (long) source.frames() * target.rate(), source.format().rate());
        return Sound.dict(
                caller, target, Sizes.count(name, (double) frames * to), i -> source.resampled(target, i / to, i % to));
    }

    @Builtin(name = "_wav_decode", doc = "The sound in a file's bytes.", effect = READS)
    static long decode(Caller caller, String name, String path, @Param(STRING) long bytes) {
        FileCall file = new FileCall(name, path);
        Wav wav;
        try {
            wav = Wav.read(Strings.bytes(bytes));
        } catch (IOException e) {
            throw file.failure("read", e);
        }
        return Sound.dict(caller, wav.format(), wav.length(), i -> {
            double sample = wav.sample(i);
            if (!Double.isFinite(sample)) {
                throw file.failure("read", new IOException("sample " + i + " is not a finite number"));
            }
            return sample;
        });
    }

    @Builtin(name = "_wav_encode", doc = "The bytes of a sound's file, as a string.", effect = READS)
    static long encode(Caller caller, String name, long sound, long bits) {
        SampleCoding coding = coding(name, bits);
        Sound source = Sound.of(caller, name, sound);
        SoundArguments.whole(name, "rate", source.format().rate(), 1, Wav.MAX_RATE);
        Samples samples = source.samples();
        Heap heap = caller.heap();
        Inputs.requireRoom(heap, name + ": the file", Wav.size(coding, samples.length()), 1, Inputs.MAX_FILE_BYTES);
        return Numbers.stringOfBytes(heap, Wav.write(source.format(), coding, samples.length(), i -> {
            heap.checkStop(i);
            return samples.get(i);
        }));
    }

    private static SampleCoding coding(String name, long bits) {
        String text = Value.isString(bits)
                ? '"' + Strings.text(bits) + '"'
                : Value.isNumber(bits) ? NumberText.inMessage(Value.number(bits)) : Value.typeName(bits);
        return switch (text) {
            case "8" -> SampleCoding.PCM8;
            case "16" -> SampleCoding.PCM16;
            case "24" -> SampleCoding.PCM24;
            case "32" -> SampleCoding.PCM32;
            case "\"float\"" -> SampleCoding.FLOAT32;
            default -> throw ScriptError.value(name + ": bits must be 8, 16, 24, 32 or \"float\" (got " + text + ")");
        };
    }
}
