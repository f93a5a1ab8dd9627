package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.jit.ir.Assumptions;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.translate.GraphBuilder;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.diagnostics.TopLevel;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;

/** A function that a short script has defined and called, so that it has feedback but no machine code. It works on any host. */
public final class WarmFunction implements AutoCloseable {
    final Vm vm;
    public final Chunk chunk;

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();

    /** The script's file is named after the function. */
    public WarmFunction(String name, String script, Map<String, String> env) {
        Host host = new SystemHost(env, Path.of("."), InputStream.nullInputStream(), output, output);
        vm = VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), Jit::new);
        int status = MainScript.run(vm, Source.of(name + ".eigs", script));
        host.console().flush();
        assertEquals(0, status, output());
        chunk = Chunk.ofFunction(vm.space(), TopLevel.valuesOf(vm, name).getFirst());
    }

    String output() {
        return Bytes.decode(output.toByteArray());
    }

    /** A new graph, which no pass has seen. */
    public Graph graph() {
        return GraphBuilder.build(assumptions(), chunk, Graph.FUNCTION_ENTRY);
    }

    /** The same, for a program that has started threads. */
    public Graph threadedGraph() {
        Assumptions alone = assumptions();
        Assumptions threaded =
                new Assumptions(vm, true, alone.tracksUnderflow(), alone.hasModuleDicts(), false, alone.shortStrings());
        return GraphBuilder.build(threaded, chunk, Graph.FUNCTION_ENTRY);
    }

    private Assumptions assumptions() {
        return ((Jit) vm.tier()).assumptions(vm.mainThread().heap());
    }

    @Override
    public void close() {
        vm.close();
    }
}
