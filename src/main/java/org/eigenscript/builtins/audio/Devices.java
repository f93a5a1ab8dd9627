package org.eigenscript.builtins.audio;

import java.util.function.Function;
import org.eigenscript.audio.Device;
import org.eigenscript.audio.Mixer;
import org.eigenscript.audio.Playback;
import org.eigenscript.audio.Recording;
import org.eigenscript.audio.SampleQueue;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** The devices that a VM has open, at most one for each use. They close with it. */
final class Devices implements AutoCloseable {
    /** The place of one device. Opening and closing wait, so they happen outside its monitor. */
    static final class Slot<D extends Device> {
        /** What a script gets for the device. */
        private final int id;

        private @Nullable D device;
        private boolean hasEnded;

        private Slot(int id) {
            this.id = id;
        }

        synchronized @Nullable D get() {
            return device;
        }

        /** Replaces the device. Returns its id, or 0 if there now is none. */
        int open(Caller caller, Function<Host, @Nullable D> opener) {
            return Blocking.onOthers(caller, host -> {
                // The hardware may serve only one line at a time.
                replace(null);
                D opened = opener.apply(host);
                replace(opened);
                return opened == null ? 0 : id;
            });
        }

        void close(Caller caller) {
            open(caller, _ -> null);
        }

        private void replace(@Nullable D next) {
            D unwanted = swap(next);
            if (unwanted != null) {
                unwanted.close();
            }
        }

        private synchronized @Nullable D swap(@Nullable D next) {
            // A worker may still have been opening one when the VM ended.
            if (hasEnded && next != null) {
                return next;
            }
            D previous = device;
            device = next;
            return previous;
        }

        private void end() {
            synchronized (this) {
                hasEnded = true;
            }
            replace(null);
        }
    }

    final Slot<Playback<Mixer>> mixer = new Slot<>(2);
    final Slot<Recording> capture = new Slot<>(3);
    final Slot<Playback<SampleQueue>> stream = new Slot<>(4);
    final Slot<Playback<Mixer>> music = new Slot<>(5);

    /** It holds for later pieces too. */
    volatile double musicVolume = 1;

    private Devices() {}

    static Devices of(Caller caller) {
        return caller.state(Devices.class, Devices::new);
    }

    @Override
    public void close() {
        mixer.end();
        capture.end();
        stream.end();
        music.end();
    }
}
