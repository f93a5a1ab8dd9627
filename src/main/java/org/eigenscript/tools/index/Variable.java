package org.eigenscript.tools.index;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A variable of one file. Where a name may mean either of two, depending on the path that a run takes, they are joined, and
 * the {@link #root} speaks for both.
 */
final class Variable {
    final String name;

    /** Null for a name that the file reads and does not bind. */
    final @Nullable Scope scope;

    /** The offset from which it may be bound. */
    final int boundFrom;

    /** While the resolver walks: whether it is bound on every path to the present place. */
    boolean isCertain;

    /** Whether an assignment makes it the call's own for the rest of the function's text. */
    boolean isSlot;

    // The rest hold for a root.

    final List<Occurrence> occurrences = new ArrayList<>(4);

    /** The scopes of all that are joined here. */
    final List<Scope> scopes = new ArrayList<>(1);

    /** Whether it is a global, or a search for it can go on to the globals. */
    boolean reachesGlobals;

    /** Whether a search can get past everything that the file binds. */
    boolean mayBeUnbound;

    /** Whether the top level reads it before it can have been bound. */
    boolean isReadEarly;

    /** Whether it is bound without being spelt, as the parameter {@code n} is. */
    boolean isImplicit;

    private Variable parent = this;

    Variable(String name, @Nullable Scope scope, int boundFrom) {
        this.name = name;
        this.scope = scope;
        this.boundFrom = boundFrom;
        reachesGlobals = scope == null || scope.parent == null;
        if (scope != null) {
            scopes.add(scope);
        }
    }

    Variable root() {
        Variable root = this;
        while (root.parent != root) {
            root = root.parent;
        }
        parent = root;
        return root;
    }

    /** Comes before any occurrence is added. */
    void join(Variable other) {
        Variable kept = root();
        Variable gone = other.root();
        if (kept == gone) {
            return;
        }
        if (gone.scopes.size() > kept.scopes.size()) {
            gone.join(kept);
            return;
        }
        gone.parent = kept;
        kept.scopes.addAll(gone.scopes);
        kept.reachesGlobals |= gone.reachesGlobals;
        kept.mayBeUnbound |= gone.mayBeUnbound;
        kept.isReadEarly |= gone.isReadEarly;
        kept.isImplicit |= gone.isImplicit;
    }
}
