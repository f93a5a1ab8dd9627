package org.eigenscript.tasks;

import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Java objects that scripts hold by {@linkplain Handles handle}, such as an open file. One lives as long as its handles. */
public final class Resources {
    private static final String KEY = "_resource_id";

    /** What a handle stands for. */
    public interface Resource {
        /** Called when the last handle dies, on any thread. It must not wait. */
        default void abandon() {}
    }

    private static final class Held extends Handles.Entry {
        final Resource resource;

        Held(Handles table, long id, Resource resource) {
            super(table, id);
            this.resource = resource;
        }

        @Override
        void abandon() {
            resource.abandon();
        }
    }

    private Resources() {}

    public static long handleOf(Caller caller, Resource resource) {
        Handles table = Threads.of(caller).handles;
        Held entry = new Held(table, VmThread.of(caller).vm().newHandle(), resource);
        return caller.heap().retain(table.open(caller, entry, KEY));
    }

    /** The resource of a type that a value names, kept alive until the builtin ends; or null. */
    public static <T extends Resource> @Nullable T find(Caller caller, long handle, Class<T> type) {
        return Handles.find(caller, handle) instanceof Held held && type.isInstance(held.resource)
                ? type.cast(held.resource)
                : null;
    }
}
