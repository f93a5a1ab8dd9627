package org.eigenscript.builtins.concurrent;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.concurrent.locks.ReentrantLock;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Pause;
import org.eigenscript.tasks.Resources;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;

/** The lock of the module {@code concurrent}. It is held only for the length of a call, so nothing can leave it locked. */
final class MutexBuiltins {
    private static final class Mutex implements Resources.Resource {
        final ReentrantLock lock = new ReentrantLock();
    }

    private MutexBuiltins() {}

    @Builtin(name = "_mutex_new", doc = "A lock that no thread holds.", effect = READS)
    static long create(Caller caller) {
        return Resources.handleOf(caller, new Mutex());
    }

    @Builtin(name = "_mutex_call", doc = "Calls a function with the lock held.", effect = CALLS_BACK)
    static long call(Caller caller, long handle, long function, long argument) {
        Mutex mutex = Resources.find(caller, handle, Mutex.class);
        if (mutex == null) {
            throw ScriptError.type(
                    "with_mutex: the lock must come from mutex_new (got " + Value.typeName(handle) + ")");
        }
        int heldBefore = mutex.lock.getHoldCount();
        try {
            if (!mutex.lock.tryLock()) {
                try (Pause pause = caller.pauses().pause()) {
                    pause.letOthersRun();
                    pause.acquire(mutex.lock);
                }
            }
            return caller.call(function, argument);
        } finally {
            if (mutex.lock.getHoldCount() > heldBefore) {
                mutex.lock.unlock();
            }
        }
    }
}
