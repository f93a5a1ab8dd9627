package org.eigenscript.vm;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Disassembler;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;

/** Takes a program's main file through its one run. */
public final class MainScript {
 private MainScript() {}

    /** Runs a script to its end, reports on stderr what stopped it, and returns its exit status. */
    public static int run(Vm vm, Source source) {
VmThread main = vm.mainThread();
        int status = runMain(vm, source);
        vm.reportHeapOnce(main);
        int failed = main.tearDown() ? 1 : 0;
        int ofWorkers = vm.workers == null ? 0 : vm.workers.shutDown(main);
        return status != 0 ? status : ofWorkers != 0 ? ofWorkers : failed;
    }

    private static int runMain(Vm vm, Source source) {
VmThread main = vm.mainThread();
        try {
            main.heap().release(Loader.of(vm).runScript(main, source));
            return 0;
        } catch (SyntaxException e) {
            vm.host.console().err(e.report() + e.summary() + "\n");
            return 1;
        } catch (ScriptError e) {
            Raised error = Raised.of(e);
            vm.host.console().err(main.describe(error, main.hold(main.caughtValue(error))));
            return 1;
        } catch (Exit e) {
            return e.status();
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
