package org.eigenscript.cli;

import jdk.internal.misc.Signal;

/** Makes SIGUSR1 print the observer's state. Like all signals it belongs to the command, and not to an embedded VM. */
final class DumpSignal implements Signal.Handler {
    private final Launch launch;

    private DumpSignal(Launch launch) {
        this.launch = launch;
    }

    static void install(Launch launch) {
        try {
            Signal.handle(new Signal("USR1"), new DumpSignal(launch));
        } catch (IllegalArgumentException unavailable) {
            // The system has no such signal, or the JVM was told to keep it.
        }
    }

    @Override
    public void handle(Signal signal) {
        launch.requestObserverDump();
    }
}
