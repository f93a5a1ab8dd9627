package org.eigenscript.vm.hosting;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Disassembler;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;

/** Takes a program's main file through its one run. */
public final class MainScript {
    private MainScript() {}

    /** Runs a script to its end, reports on stderr what stopped it, and returns its exit status. */
    public static int run(Vm vm, Source source) {
        VmThread main = vm.mainThread();
        boolean failed = !runMain(vm, source);
        vm.reportHeapOnce(main);
        failed |= main.tearDown();
        failed |= vm.workers != null && vm.workers.shutDown(main);
        // An exit with 0 does not hide a failure.
        return failed && (!vm.hasExited() || vm.exitStatus() == 0) ? 1 : vm.exitStatus();
    }

    /** Returns false for an error. */
    private static boolean runMain(Vm vm, Source source) {
        VmThread main = vm.mainThread();
        try {
            main.heap().release(Loader.of(vm).runScript(main, source));
            return true;
        } catch (SyntaxException e) {
            vm.host.console().err(e.report() + e.summary() + "\n");
            return false;
        } catch (ScriptError e) {
            Raised error = Raised.of(e);
            vm.host.console().err(main.describe(error, main.hold(main.caughtValue(error))));
            return false;
        } catch (Exit e) {
            vm.exit(e.status());
            return true;
        }
    }

    /** Prints a script's bytecode, or on stderr why it has none, and returns the exit status. Nothing runs. */
    public static int disassemble(Vm vm, Source source) {
        VmThread main = vm.mainThread();
        try {
            long function = main.hold(Loader.of(vm).compileScript(main, source));
            vm.host.console().out(Disassembler.text(vm.space(), Chunk.ofFunction(vm.space(), function)));
            return 0;
        } catch (SyntaxException e) {
            vm.host.console().err(e.report() + e.summary() + "\n");
            return 1;
        } catch (ScriptError e) {
            vm.host.console().err("Error: " + e.text() + "\n");
            return 1;
        }
    }
}
