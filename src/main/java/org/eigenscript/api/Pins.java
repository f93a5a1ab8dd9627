package org.eigenscript.api;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.HashSet;
import java.util.Set;
import org.eigenscript.heap.Heap;
import org.eigenscript.vm.Roots;
import org.eigenscript.vm.VmThread;

/** The references into the script heap that handles hold. Only a thread of the VM touches the values themselves. */
final class Pins {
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
    private final Set<Pin> pins = new HashSet<>();

    /** The value is owned; this keeps it. */
    synchronized Pin add(ScriptFunction handle, long value) {
        Pin pin = new Pin(handle, value, dropped);
        pins.add(pin);
        return pin;
    }

    /** The function of a handle, held. The lock keeps another thread from releasing it first. */
    synchronized long hold(VmThread thread, ScriptFunction handle) {
        if (handle.pin.isDropped) {
            throw new Refusal(new IllegalStateException(handle + " is closed"));
        }
        return thread.hold(thread.heap().retain(handle.pin.value));
    }

    void releaseDropped(Heap heap) {
        for (Reference<?> next = dropped.poll(); next != null; next = dropped.poll()) {
            Pin pin = (Pin) next;
            synchronized (this) {
                pins.remove(pin);
            }
            heap.release(pin.value);
        }
    }

    synchronized void listRoots(Roots roots) {
        for (Pin pin : pins) {
            roots.add("<Java handle>", pin.value);
        }
    }

    synchronized void releaseAll(Heap heap) {
        for (Pin pin : pins) {
            heap.release(pin.value);
        }
        pins.clear();
    }
}
