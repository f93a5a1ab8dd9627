package org.eigenscript.vm.frames;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.TraceEvent;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Tracer;

/**
 * The calls under way on one stack, as a {@link Tracer} sees them. They are kept apart from the frames, which include
 * the VM's own and leave out what machine code has inlined, so that both tiers tell the same story.
 */
public final class TracedCalls {
    private static final TraceEvent[] EVENTS = TraceEvent.values();

    private record Declared(long name, int level) {}

    /** @param declared the variables of the call's blocks that the tracer takes to be there */
    private record Entry(int frameDepth, Tracer.Call call, Set<Declared> declared) {}

    private final Deque<Entry> calls = new ArrayDeque<>();

    /** Runs a {@code TRACE} instruction of the frame at a depth. */
    public void run(Tracer tracer, int frameDepth, Chunk chunk, int pc, int event, long first, long second) {
        // These are the calls that an error has ended.
        while (!calls.isEmpty() && calls.getFirst().frameDepth() > frameDepth) {
            calls.pop();
        }

        switch (EVENTS[event]) {
            case ENTER ->
                calls.push(new Entry(
                        frameDepth,
                        new Tracer.Call(
                                chunk.signature.name(),
                                Objects.requireNonNull(chunk.source).name(),
                                calls.size(),
                                tracer.nextSerial()),
                        new HashSet<>()));
            case LEAVE -> calls.pop();
            case LINE -> {
                tracer.line(calls.getFirst().call(), (int) Value.number(first));
                endBlocks(tracer, (int) Value.number(first), (int) Value.number(second));
            }
            case DECLARE -> {
                int level = (int) Value.number(second);
                if (calls.getFirst().declared().add(new Declared(first, level))) {
                    tracer.declare(calls.getFirst().call(), chunk.line(pc), first, level);
                }
            }
            case END_BLOCKS -> endBlocks(tracer, chunk.line(pc), (int) Value.number(second));
            case ASSIGN -> tracer.assign(calls.getFirst().call(), chunk.line(pc), first, second, false);
            case ASSIGN_OUTER -> tracer.assign(calls.getFirst().call(), chunk.line(pc), first, second, true);
            case PARAMETER -> tracer.parameter(calls.getFirst().call(), first, second);
        }
    }

    private void endBlocks(Tracer tracer, int line, int level) {
        if (calls.getFirst().declared().removeIf(variable -> variable.level() > level)) {
            tracer.endBlocks(calls.getFirst().call(), line, level);
        }
    }
}
