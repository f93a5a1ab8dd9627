package org.eigenscript.builtins.audio;

import org.eigenscript.audio.SoundFormat;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Caller;

/** The format in which a VM last opened its mixer. The generators follow its rate, even once it is closed. */
public final class MixerFormat {
    private volatile SoundFormat format = SoundFormat.DEFAULT;

    private MixerFormat() {}

    static SoundFormat of(Caller caller) {
        return caller.state(MixerFormat.class, MixerFormat::new).format;
    }

    static void set(Caller caller, SoundFormat format) {
        caller.state(MixerFormat.class, MixerFormat::new).format = format;
    }

    /** Does for a replay what opening the mixer did for the recorded run, but for the device. */
    public static void replay(Caller caller, String builtin, long arguments, int count, long result) {
        if (result != Value.ZERO) {
            set(caller, SoundArguments.format(builtin, Arguments.packed(caller, arguments, count)));
        }
    }
}
