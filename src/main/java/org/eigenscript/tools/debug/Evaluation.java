package org.eigenscript.tools.debug;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.compiler.Unit;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Leeway;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.vm.diagnostics.FrameVariables.Found;
import org.eigenscript.vm.diagnostics.ValuePreview;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.ops.Truth;
import org.eigenscript.vm.runtime.CellVariables;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.RootTable;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;

/**
 * Runs a user's text among some variables. Each gets a cell, with its value and its trajectory, in a namespace inside that of
 * its file, and the text is compiled as an {@code eval} there. So the text can ask the observer about a variable wherever that
 * really lives. The program's own state, such as which variable it assigned last, is put back afterwards.
 */
public final class Evaluation {
    /** Hears of the variables that the text has assigned. Values are borrowed. */
    public interface Changes {
        void assigned(Found variable, long value);
    }

    /** What a compiled condition depends on. */
    private record Key(String text, long namespace, List<String> names) {}

    private static final int THROWN_BYTES = 500;

    private final VmThread thread;
    private final Heap heap;
    private final String text;
    private final long outer;
    private final List<Found> variables = new ArrayList<>();

    /** @param outer the namespace in which any other name is looked for, and made */
    public Evaluation(VmThread thread, String text, long outer, List<Found> visible) {
        this.thread = thread;
        this.text = text;
        this.outer = outer;
        heap = thread.heap();
        for (Found variable : visible) {
            if (text.contains(variable.name())) {
                variables.add(variable);
            }
        }
    }

    /** The text's outline. It is refused if it does not parse, or asks for a history that the program does not keep. */
    public static Unit parse(Vm vm, String text) {
        Unit unit;
        try {
            unit = Loader.of(vm).parseAside(text);
        } catch (SyntaxException e) {
            throw new Refusal(e.getMessage());
        }
        for (String name : unit.needs.rememberedNames()) {
            if (!vm.needs().remembers(name)) {
                throw new Refusal("the history of '" + name + "' is not kept; its trajectory has its latest numbers");
            }
        }
        return unit;
    }

    /** The result, owned. */
    public long value(Changes changes) {
        return aside(() -> {
            long function = heap.hold(compile());
            try {
                return call(function);
            } finally {
                for (Found variable : variables) {
                    long cell = cell(function, variable);
                    if (Cells.value(cell) != variable.value()) {
                        changes.assigned(variable, Cells.value(cell));
                    }
                }
            }
        });
    }

    /** Whether the text holds, as a condition. Its code is kept for the next time. */
    public boolean holds() {
        return Value.TRUE
                == aside(() -> {
                    Key key = new Key(
                            text, outer, variables.stream().map(Found::name).toList());
                    long function = thread.roots.find(RootKind.CONDITION, key);
                    if (function == Value.UNBOUND) {
                        function = thread.roots.put(heap, RootKind.CONDITION, key, compile());
                    }
                    try {
                        return Value.of(Truth.of(heap.hold(call(function))));
                    } finally {
                        for (Found variable : variables) {
                            bind(cell(function, variable), Value.NULL, Value.NULL);
                        }
                    }
                });
    }

    private long compile() {
        Unit unit = parse(thread.vm(), text);
        return Loader.of(thread.vm()).compileAside(thread, unit, heap.hold(Namespaces.create(heap, outer)), outer);
    }

    private long call(long function) {
        for (Found variable : variables) {
            bind(cell(function, variable), variable.value(), variable.trajectory());
        }
        return thread.call(function, Value.NULL);
    }

    private long cell(long function, Found variable) {
        long namespace = Chunk.ofFunction(heap.space(), function).namespace;
        return Namespaces.cell(heap, namespace, heap.hold(Strings.intern(heap, variable.name())));
    }

    private void bind(long cell, long value, long trajectory) {
        CellVariables.bind(thread, cell, value);
        Cells.setTrajectory(heap, cell, heap.retain(trajectory));
    }

    /** Runs script code so that the program cannot tell, unless the code itself changes something. */
    private long aside(LongSupplier code) {
        int mark = heap.heldCount();
        long context = heap.context();
        long lastObserved = heap.retain(Memory.getLong(context + Context.LAST_OBSERVED));
        long unobserved = Memory.getLong(context + Context.UNOBSERVED);
        long thrown = thread.roots.take(RootKind.THROWN, RootTable.ONLY);
        long loopTotal = thread.lentLoopTotal;
        Raised lastCaught = thread.lastCaught;
        Memory.putLong(context + Context.UNOBSERVED, 0);
        try {
            return code.getAsLong();
        } catch (ScriptError e) {
            throw refusal(e);
        } catch (SyntaxException e) {
            throw new Refusal(e.getMessage());
        } finally {
            heap.releaseHeld(mark);
            thread.lastCaught = lastCaught;
            thread.lentLoopTotal = loopTotal;
            thread.roots.put(heap, RootKind.THROWN, RootTable.ONLY, thrown);
            Memory.putLong(context + Context.UNOBSERVED, unobserved);
            heap.replace(context + Context.LAST_OBSERVED, lastObserved);
        }
    }

    private Refusal refusal(ScriptError error) {
        if (Leeway.isUnrecorded(error)) {
            thread.observer().expectQuestions();
            return new Refusal(
                    "some of its values were too many or too large to measure unasked; they are measured from now on");
        }
        return new Refusal(describe(thread, Raised.of(error)));
    }

    /** The message of an error that has just been raised. */
    public static String describe(VmThread thread, Raised error) {
        long thrown = thread.roots.find(RootKind.THROWN, RootTable.ONLY);
        return error.carriesValue() && thrown != Value.UNBOUND
                ? ValuePreview.of(thread, thrown, THROWN_BYTES)
                : error.text();
    }
}
