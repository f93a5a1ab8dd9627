package org.eigenscript.platform;

/** How the threads of one VM wait for the world outside. */
public interface Pauses {
    /** For code outside any VM: it simply blocks. */
    Pauses PLAIN = new Plain();

    /** The calling thread is about to wait, until it closes the result. Pauses may nest. */
    Pause pause();

    /** Runs a call that can block on a thread that no script needs. */
    void inBackground(Runnable call);

    /** What {@link #PLAIN} is. */
    final class Plain extends Pause implements Pauses {
        private Plain() {}

        @Override
        public Pause pause() {
            return this;
        }

        @Override
        public void inBackground(Runnable call) {
            call.run();
        }
    }
}
