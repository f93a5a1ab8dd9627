package org.eigenscript.vm.diagnostics;

import java.math.BigDecimal;
import java.math.MathContext;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.vm.diagnostics.FrameVariables.Found;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;

/** What SIGUSR1 prints: a row for each global, and for each variable of the running function. */
final class ObserverDump {
    private static final int VALUE_BYTES = 60;
    private static final MathContext SHOWN_DIGITS = new MathContext(6);
    private static final String UNKNOWN = "-";
    private static final String UNOBSERVED = "entropy=- | dH=- | unobserved";

    private final VmThread thread;
    private final StringBuilder out = new StringBuilder("# eigenscript observer dump (SIGUSR1)\n");

    private ObserverDump(VmThread thread) {
        this.thread = thread;
    }

    static String of(VmThread thread) {
        return new ObserverDump(thread).text();
    }

    private String text() {
        Vm vm = thread.vm();
        if (!vm.needs().isWatched()) {
            out.append("# only variables that the program asks about are recorded; --observe records all\n");
        }
        out.append("# scope=module\n");
        FrameVariables.ofNamespace(vm, vm.globals).forEach(this::row);

        FrameStack stack = thread.stack();
        if (!stack.isEmpty()) {
            if (CallFrame.isNative(stack.top)) {
                vm.requireTier().materializeTop(thread, stack);
            }
            Chunk chunk = thread.chunkOf(stack.top);
            out.append("# scope=frame\n");
            out.append("# in " + chunk.signature.name() + " (" + chunk.place(CallFrame.pc(stack.top)) + ")\n");
            FrameVariables.of(thread, stack.top).forEach(this::row);
        }
        return out.append("# end dump\n").toString();
    }

    private void row(Found variable) {
        long trajectory = variable.trajectory();
        String count = trajectory != Value.NULL
                ? Long.toString(Trajectories.assignments(trajectory))
                : thread.vm().needs().isWatched() ? "1" : UNKNOWN;
        out.append(variable.name() + " | " + brief(variable.value()) + " | when=" + count + " | ");
        out.append(trajectory != Value.NULL && Trajectories.isObserved(trajectory) ? verdict(variable) : UNOBSERVED);
        out.append('\n');
    }

    private String brief(long value) {
        if (Value.isList(value)) {
            return "<list:" + Lists.size(value) + ">";
        }
        return Value.isDict(value) ? "<dict:" + Dicts.size(value) + ">" : ValuePreview.of(thread, value, VALUE_BYTES);
    }

    private String verdict(Found variable) {
        try {
            return "entropy=" + ask(Question.WHERE, variable) + " | dH=" + ask(Question.WHY, variable) + " | "
                    + thread.observer().band(variable.trajectory(), variable.value());
        } catch (ScriptError unrecordedOrStopped) {
            thread.interruption.passOn(unrecordedOrStopped);
            return UNOBSERVED;
        }
    }

    private String ask(Question question, Found variable) {
        double answer =
                Value.number(thread.observer().ask(question, Value.NULL, variable.trajectory(), variable.value()));
        return NumberText.of(Double.parseDouble(new BigDecimal(answer, SHOWN_DIGITS).toString()));
    }
}
