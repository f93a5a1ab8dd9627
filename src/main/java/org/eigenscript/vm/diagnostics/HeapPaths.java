package org.eigenscript.vm.diagnostics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Queues;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.gc.RetainerTree;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.ops.ValueText;
import org.eigenscript.vm.runtime.RootTable;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Says in a script's own terms how each live object is reached: {@code cache["users"][412].history}. */
public final class HeapPaths implements AutoCloseable {
    /** A longer path shows this many steps from each end. */
    private static final int STEPS_AT_EACH_END = 12;

    private static final int MAX_KEY_BYTES = 40;

    /** A root's words and, if it is a scope, the names of its slots. */
    private record Start(String holder, List<String> slots) {}

    final RetainerTree tree;

    private final VmThread thread;
    private final Map<Integer, Start> roots = new HashMap<>();

    /** Stops the other threads until it is closed. Variables are preferred to temporaries as the starts of paths. */
    HeapPaths(VmThread thread) {
        this.thread = thread;
        Vm vm = thread.vm();
        tree = new RetainerTree(vm.space());
        thread.heap().stopOthers();
        vm.discardCode(thread);
        RootTable.Visitor adder = (root, key, value) -> add(root.describe(key), value);
        vm.roots.forEach(adder);
        for (VmThread each : vm.threads()) {
            addFrames(each, true);
            each.roots.forEach(adder);
        }
        tree.explore();
        for (VmThread each : vm.threads()) {
            each.history().forEachValue(value -> add("<history>", value));
            add("<last observed>", Memory.getLong(each.heap().context() + Context.LAST_OBSERVED));
            addFrames(each, false);
        }
        tree.explore();
        tree.finish();
    }

    /** The path to a value, or null if it is no object or nothing holds it. */
    public static @Nullable String of(VmThread thread, long value) {
        try (HeapPaths paths = new HeapPaths(thread)) {
            for (int node = 0; node < paths.tree.size(); node++) {
                if (paths.tree.value(node) == value) {
                    return paths.path(node);
                }
            }
            return null;
        }
    }

    private void add(String holder, long value) {
        add(new Start(holder, List.of()), value);
    }

    private void add(Start root, long value) {
        int node = tree.addRoot(value);
        if (node != RetainerTree.NO_PARENT) {
            roots.put(node, root);
        }
    }

    private void addFrames(VmThread owner, boolean named) {
        for (FrameStack stack : owner.stacks()) {
            for (long frame = stack.top; frame != stack.base(); frame = CallFrame.caller(frame)) {
                Chunk chunk = owner.chunkOf(frame);
                String function = "<in " + chunk.signature.name() + ">";
                for (int index = CallFrame.firstOwnedRegister(chunk); index < chunk.registers; index++) {
                    long value = Memory.getLong(CallFrame.register(frame, index));
                    String variable = chunk.names.variable(Operand.register(index), CallFrame.pc(frame));
                    if (Value.is(value, Kind.SCOPE) || Value.is(value, Kind.NAMESPACE)) {
                        add(
                                new Start(function, chunk.names.slots(Operand.register(index), CallFrame.pc(frame))),
                                value);
                    } else if (named == (variable != null)) {
                        add(function + "." + (variable == null ? "<temporary>" : variable), value);
                    }
                }
            }
        }
    }

    String path(int target) {
        List<Integer> nodes = new ArrayList<>();
        for (int node = target; node != RetainerTree.NO_PARENT; node = tree.parent(node)) {
            nodes.add(node);
        }
        StringBuilder path = new StringBuilder(
                Objects.requireNonNull(roots.get(nodes.removeLast())).holder());
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (i < STEPS_AT_EACH_END || i >= nodes.size() - STEPS_AT_EACH_END) {
                path.append(step(nodes.get(i)));
            } else if (i == STEPS_AT_EACH_END) {
                path.append(".<").append(nodes.size() - 2 * STEPS_AT_EACH_END).append(" more>");
            }
        }
        return path.isEmpty() ? "<globals>" : path.substring(path.charAt(0) == '.' ? 1 : 0);
    }

    private String step(int node) {
        RetainerTree.Link link = tree.link(node);
        long owner = tree.value(tree.parent(node));
        return switch (link.edge()) {
            case LIST_ITEMS, SHAPE_KEYS -> "[" + link.index() + "]";
            case DICT_VALUES -> key(owner, link.index(), Value.is(tree.value(node), Kind.CELL));
            case QUEUE_VALUES -> "[" + (link.index() - Queues.head(owner)) + "]";
            case SCOPE_VARIABLES -> "." + slotName(tree.parent(node), link.index());
            case FUNCTION_SCOPE -> ".<closure>";
            case FUNCTION_CHUNK -> ".<code>";
            case CHUNK_CONSTANTS -> ".<constants>";
            case CHUNK_CACHED -> ".<caches>";
            case CELL_TRAJECTORY -> ".<trajectory>";
            case DICT_SHAPE, CELL_NAME -> ".<keys>";

            case SCOPE_PARENT,
                    NAMESPACE_PARENT,
                    NAMESPACE_CELLS,
                    CELL_PARENT,
                    CELL_VALUE,
                    TRAJECTORY_VALUE,
                    SHAPE_PARENT,
                    BUILDER_TEXT -> "";
        };
    }

    /** A record's field and a variable follow a dot; a computed key stands in brackets. */
    private String key(long dict, int position, boolean isVariable) {
        long key = Dicts.keyAt(dict, position);
        if (position == 0 && Dicts.isModule(dict)) {
            return "";
        }
        if (key == Value.UNBOUND) {
            return Value.is(Dicts.valueAt(dict, position), Kind.QUEUE) ? ".<waiting>" : ".<removed>";
        }
        String text = Strings.text(key);
        boolean isWord = !text.isEmpty()
                && !Character.isDigit(text.charAt(0))
                && text.chars().allMatch(c -> c == '_' || (c < 128 && Character.isLetterOrDigit(c)));
        if (isVariable || (isWord && (Shapes.isShared(Dicts.shape(dict)) || Dicts.isModule(dict)))) {
            return "." + text;
        }
        Heap heap = thread.heap();
        long list = thread.hold(Lists.create(heap, 1));
        Lists.addToFresh(heap, list, Strings.slice(heap, key, 0, Math.min(text.length(), MAX_KEY_BYTES)));
        return ValueText.of(thread, list);
    }

    /** A scope does not know its names; the function that closed over it, or the frame that made it, does. */
    private String slotName(int scope, int slot) {
        int hops = 0;
        int holder = scope;
        while (tree.parent(holder) != RetainerTree.NO_PARENT && Value.is(tree.value(holder), Kind.SCOPE)) {
            holder = tree.parent(holder);
            hops++;
        }
        List<String> names = List.of();
        if (Value.isFunction(tree.value(holder))) {
            names = Chunk.ofFunction(thread.heap().space(), tree.value(holder))
                    .names
                    .enclosingSlots(hops - 1);
        } else if (hops == 0) {
            names = Objects.requireNonNull(roots.get(holder)).slots();
        }
        return slot < names.size() ? names.get(slot) : "<variable " + slot + ">";
    }

    @Override
    public void close() {
        thread.heap().resumeOthers();
    }
}
