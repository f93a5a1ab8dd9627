package org.eigenscript.api;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.VmThread;

/** The references into the script heap that handles hold. Only a thread of the VM touches the values themselves. */
final class FunctionHandles {
    /** One reference, which outlives its handle in order to be released. */
    static final class Pin extends PhantomReference<ScriptFunction> {
        private final long value;
        private volatile boolean isDropped;

        private Pin(ScriptFunction handle, long value, ReferenceQueue<ScriptFunction> queue) {
            super(handle, queue);
            this.value = value;
        }

        void drop() {
            isDropped = true;
            enqueue();
        }
    }

    private final ReferenceQueue<ScriptFunction> dropped = new ReferenceQueue<>();

    /** The root table holds the pin as well as the value, which keeps the pin itself from being collected. */
    Pin add(VmThread thread, ScriptFunction handle, long value) {
        Pin pin = new Pin(handle, value, dropped);
        thread.vm()
                .roots
                .put(thread.heap(), RootKind.JAVA_HANDLE, pin, thread.heap().retain(value));
        return pin;
    }

    /** The function of a handle, held. The lock keeps another thread from releasing it first. */
    synchronized long hold(VmThread thread, ScriptFunction handle) {
        if (handle.pin.isDropped) {
            throw new ApplicationFailure(new IllegalStateException(handle + " is closed"));
        }
        return thread.hold(thread.heap().retain(handle.pin.value));
    }

    synchronized void releaseDropped(VmThread thread) {
        for (Reference<?> pin = dropped.poll(); pin != null; pin = dropped.poll()) {
            thread.vm().roots.release(thread.heap(), RootKind.JAVA_HANDLE, pin);
        }
    }
}
