package org.eigenscript.vm.diagnostics;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.VariableNames;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;

/** Finds the variables of a frame, wherever they live. Values are borrowed, so no other thread may be running. */
public final class FrameVariables {
    /** The prefix of the counters that loops keep. */
    private static final String LOOP_COUNTER = "__loop_";

    /**
     * A variable that has a value.
     *
     * @param trajectory null if nothing is recorded
     * @param holder its cell or its scope, or null for a register
     * @param place the index of its register or its slot
     */
    public record Found(String name, long value, long trajectory, long holder, int place) {}

    /** From the outermost scope inward, so that a later one hides an earlier one. */
    private final Map<String, Found> found = new LinkedHashMap<>();

    private FrameVariables() {}

    /** What an interpreted frame can see, other than the globals of its file. */
    public static List<Found> of(VmThread thread, long frame) {
        FrameVariables variables = new FrameVariables();
        Chunk chunk = thread.chunkOf(frame);
        variables.addEnclosing(chunk, Scopes.ancestor(CallFrame.function(frame), 1), 0);
        variables.addRegisters(chunk, frame, thread.vm().needs().isWatched());
        return List.copyOf(variables.found.values());
    }

    /** The variables of a namespace, oldest first. A builtin under its own name is left out. */
    public static List<Found> ofNamespace(Vm vm, long namespace) {
        FrameVariables variables = new FrameVariables();
        variables.addCells(namespace);
        List<Found> all = new ArrayList<>(variables.found.values());
        all.removeIf(variable -> variable.value() == vm.modules.builtin(variable.name()));
        return all;
    }

    private void addEnclosing(Chunk chunk, long scope, int hops) {
        if (scope == Value.NULL || scope == chunk.namespace) {
            return;
        }
        addEnclosing(chunk, Scopes.ancestor(scope, 1), hops + 1);
        if (Value.is(scope, Kind.NAMESPACE)) {
            addCells(scope);
        } else {
            addSlots(scope, chunk.names.enclosingSlots(hops));
        }
    }

    /** Registers are given out from the outermost scope inward. */
    private void addRegisters(Chunk chunk, long frame, boolean isWatched) {
        int pc = CallFrame.pc(frame);
        Map<String, Found> own = new HashMap<>();
        for (int index = 0; index < chunk.registers; index++) {
            long value = Memory.getLong(CallFrame.register(frame, index));
            String name = chunk.names.variable(Operand.register(index), pc);
            if (name == null) {
                addObject(chunk, value, index, pc);
            } else if (name.endsWith(VariableNames.TRAJECTORY)) {
                String owner = name.substring(0, name.length() - VariableNames.TRAJECTORY.length());
                Found variable = own.get(owner);
                if (variable != null && (variable.value() != Value.NULL || Value.isHeap(value))) {
                    add(owner, variable.value(), value, Value.NULL, variable.place());
                }
            } else {
                own.put(name, new Found(name, value, Value.NULL, Value.NULL, index));
                // Null is also what a register holds before its first assignment, or once machine code has dropped it.
                if (value != Value.NULL || (isWatched && index < chunk.arity)) {
                    add(name, value, Value.NULL, Value.NULL, index);
                }
            }
        }
    }

    private void addObject(Chunk chunk, long value, int index, int pc) {
        if (Value.is(value, Kind.SCOPE)) {
            addSlots(value, chunk.names.slots(Operand.register(index), pc));
        } else if (Value.is(value, Kind.NAMESPACE) && value != chunk.namespace) {
            addCells(value);
        }
    }

    /** A variable's second slot, if it has one, holds its trajectory. */
    private void addSlots(long scope, List<String> names) {
        int count = Math.min(names.size(), Memory.getInt(Value.address(scope) + Scopes.COUNT));
        for (int slot = 0; slot < count; slot++) {
            String name = names.get(slot);
            boolean hasTrajectory = slot + 1 < count && names.get(slot + 1).equals(name);
            add(name, Scopes.get(scope, slot), hasTrajectory ? Scopes.get(scope, slot + 1) : Value.NULL, scope, slot);
            slot += hasTrajectory ? 1 : 0;
        }
    }

    private void addCells(long namespace) {
        long cells = Namespaces.cells(namespace);
        List<Long> all = new ArrayList<>();
        for (int position = 0; position < Dicts.end(cells); position++) {
            if (Value.is(Dicts.valueAt(cells, position), Kind.CELL)) {
                all.add(Dicts.valueAt(cells, position));
            }
        }
        all.sort(Comparator.comparingInt(Cells::order));
        for (long cell : all) {
            add(Strings.text(Cells.name(cell)), Cells.value(cell), Cells.trajectory(cell), cell, 0);
        }
    }

    private void add(String name, long value, long trajectory, long holder, int place) {
        if (value != Value.UNBOUND && !name.startsWith(LOOP_COUNTER)) {
            found.put(name, new Found(name, value, Value.isHeap(trajectory) ? trajectory : Value.NULL, holder, place));
        }
    }
}
