package org.eigenscript.tools.debug;

import java.util.List;
import java.util.function.Consumer;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.runtime.Vm;

/** Runs a command line as {@code eigenscript} does, and returns its status. */
public interface Launcher {
    /** The preparation sees the VM, on its main thread, before the program starts */
    int run(Host host, List<String> arguments, Consumer<Vm> preparation);
}
