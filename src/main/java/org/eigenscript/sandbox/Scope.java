package org.eigenscript.sandbox;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One call of a chunk, or the loop scope that one {@code LOOP_ENV_FRESH} opens, with the names that it may bind. A
 * <em>chain</em> stands for all the loop scopes that a call has open, where only the run can tell how many: perhaps none.
 */
final class Scope {
    /** For a call, the scope that its function was made in. The outermost chunk's has none: its names are globals. */
    final @Nullable Scope parent;

    /** The scope of the call that this lies in, which may be itself. */
    final Scope call;

    /** How many loop scopes of the call are open, with this one. */
    final int depth;

    final boolean isChain;

    final Set<String> names = new LinkedHashSet<>();

    /** The functions that are made while it is open. */
    final Set<Descriptor> closures = new HashSet<>();

    /** The loop scopes directly inside it, by the instruction that opens each. */
    final Map<Integer, Scope> loops = new HashMap<>();

    private Scope(@Nullable Scope parent, @Nullable Scope call, int depth, boolean isChain) {
        this.isChain = isChain;
        this.parent = parent;
        this.call = call == null ? this : call;
        this.depth = depth;
    }

    static Scope ofCall(@Nullable Scope enclosing) {
        return new Scope(enclosing, null, 0, false);
    }

    Scope loop(int index) {
        return loops.computeIfAbsent(index, _ -> new Scope(this, call, depth + 1, false));
    }

    /** A call that has a chain has no other loop scope. */
    Scope chain() {
        return call.loops.computeIfAbsent(0, _ -> new Scope(call, call, 1, true));
    }

    /** Tells the scopes where a binding that is made here may land. */
    void declare(String name) {
        names.add(name);
        if (isChain) {
            call.names.add(name);
        }
    }

    /** The scope around a loop scope. */
    Scope outer() {
        return Objects.requireNonNull(parent);
    }

    boolean isGlobals() {
        return parent == null;
    }

    /** Whether a loop scope that is open here may bind a name, and so hide the call's. */
    boolean mayHide(String name) {
        return this != call && (names.contains(name) || outer().mayHide(name));
    }

    boolean mayBeGlobals() {
        return (isChain ? call : this).isGlobals();
    }

    boolean isCaptured(String name) {
        for (Descriptor function : closures) {
            if (function.mentioned.contains(name)) {
                return true;
            }
        }
        return false;
    }
}
