package org.eigenscript.tools.index;

import java.util.LinkedHashMap;
import java.util.Map;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.jspecify.annotations.Nullable;

/** A stretch of a file that has variables of its own. */
final class Scope {
    enum Kind {
        FILE,
        CALL,
        /** One pass of a scoped {@code for}. */
        PASS,
        /** A comprehension or a handler, which has only the variables that it starts with. */
        BLOCK
    }

    final Kind kind;
    final @Nullable Scope parent;

    /** How many scopes are around it. */
    final int depth;

    /** The scope of the function that it is part of, or the file's. */
    final Scope frame;

    /** The construct that makes it, between two offsets. */
    final int start;

    final int end;

    /** Null unless it is a call's. */
    final @Nullable FunctionSyntax function;

    final Map<String, Variable> variables = new LinkedHashMap<>();

    /** Whether its code is indented under a header, so that a line typed after its end may belong to it. */
    boolean isIndented;

    Scope(Kind kind, @Nullable Scope parent, int start, int end, @Nullable FunctionSyntax function) {
        this.kind = kind;
        this.parent = parent;
        this.start = start;
        this.end = end;
        this.function = function;
        depth = parent == null ? 0 : parent.depth + 1;
        frame = parent == null || kind == Kind.CALL ? this : parent.frame;
    }

    /** Whether this is the scope of a function inside another. */
    boolean isNestedCall() {
        return parent != null && parent.frame.kind == Kind.CALL;
    }
}
