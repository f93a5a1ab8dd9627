package org.eigenscript.api;

import org.eigenscript.vm.Builtins;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.VmThread;

/**
 * A library of builtins, with the application's functions numbered after them. Those have no names here: they are
 * values that {@link EigenScript#define} puts in globals, so a sandbox underneath has no say in them.
 */
final class HostLibrary implements Builtins {
    /** Calls the application's function of a number, as {@link Builtins#call} does. */
    interface Dispatcher {
        long call(VmThread thread, int number, long arguments, int count);
    }

    /** No name that the JIT could take for one of the builtins that it knows. */
    private static final String NAME = "<java>";

    private final Builtins library;
    private final Dispatcher dispatcher;
    private final int first;

    HostLibrary(Builtins library, Dispatcher dispatcher) {
        this.library = library;
        this.dispatcher = dispatcher;
        first = library.count();
    }

    int idOf(int number) {
        return first + number;
    }

    @Override
    public int count() {
        return first;
    }

    @Override
    public String name(int id) {
        return id < first ? library.name(id) : NAME;
    }

    @Override
    public boolean onlyReads(int id) {
        return id < first && library.onlyReads(id);
    }

    @Override
    public boolean callsBack(int id) {
        return id >= first || library.callsBack(id);
    }

    @Override
    public boolean isPure(int id) {
        return id < first && library.isPure(id);
    }

    @Override
    public int standIn(int id) {
        return id < first ? library.standIn(id) : id;
    }

    @Override
    public boolean isSandbox() {
        return library.isSandbox();
    }

    @Override
    public long call(Caller caller, int id, long arguments, int count) {
        return id < first
                ? library.call(caller, id, arguments, count)
                : dispatcher.call(VmThread.of(caller), id - first, arguments, count);
    }
}
