package org.eigenscript.builtins.audio;

import org.eigenscript.audio.SoundFormat;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;

/** Checks the numbers that the builtins of sound share. */
final class SoundArguments {
    /** The longest sound that a generator makes. */
    static final int MAX_SECONDS = 30;

    /** At this rate, the longest sound still fits a list. */
    private static final int MAX_RATE = Integer.MAX_VALUE / MAX_SECONDS;

    private SoundArguments() {}

    static int whole(String builtin, String name, double number, int least, int most) {
        if (number < least || number > most || number != Math.rint(number)) {
            throw ScriptError.value(builtin + ": " + name + " must be a whole number from " + least + " to " + most
                    + " (got " + NumberText.inMessage(number) + ")");
        }
        return (int) number;
    }

    static int whole(String builtin, String name, double number) {
        if (number != (int) number) {
            throw ScriptError.value(builtin + ": " + name + " must be a whole number of 32 bits (got "
                    + NumberText.inMessage(number) + ")");
        }
        return (int) number;
    }

    /** @param format null, or a list of a rate and a number of channels */
    static SoundFormat format(String builtin, long format) {
        if (format == Value.NULL) {
            return SoundFormat.DEFAULT;
        }
        if (!Value.isList(format) || Lists.size(format) != 2) {
            String got = Value.isList(format) ? "a list of " + Lists.size(format) : Value.typeName(format);
            throw ScriptError.type(builtin + ": expected [rate, channels] or null (got " + got + ")");
        }
        String subject = builtin + ": [rate, channels]";
        return format(builtin, Numbers.require(subject, format, 0), Numbers.require(subject, format, 1));
    }

    static SoundFormat format(String builtin, double rate, double channels) {
        return new SoundFormat(
                whole(builtin, "rate", rate, 1, MAX_RATE),
                whole(builtin, "channels", channels, 1, SoundFormat.MAX_CHANNELS));
    }
}
