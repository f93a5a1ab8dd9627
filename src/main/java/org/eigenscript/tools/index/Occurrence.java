package org.eigenscript.tools.index;

import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** One place where a file spells the name of a variable, or a key after a dot that may be a module's variable. */
public final class Occurrence {
    public enum Role {
        READ,
        ASSIGNMENT,
        PARAMETER,
        /** The variable of a loop, a comprehension or a {@code catch}. */
        ENTRY,
        FUNCTION,
        IMPORT
    }

    public final SourceFile file;
    public final String name;
    public final int start;
    public final Role role;

    /** The function that it names, or that is assigned to it as a lambda. */
    @Nullable
    FunctionSyntax function;

    /** The statement that binds it. */
    @Nullable
    Stmt statement;

    /** Null for a key after a dot. */
    @Nullable
    Variable variable;

    /** For a key, what stands before its dot. */
    @Nullable
    Occurrence owner;

    /** Whether a dot and a key follow. */
    boolean hasKey;

    /** Whether the observer is asked about it. */
    boolean isObserved;

    boolean isInFunction;

    /** Whether it is an assignment that may go to a variable outside its function. */
    boolean writesOutward;

    /** Whether the search for it can get past everything that its file binds. */
    boolean mayBeUnbound;

    /** How many scopes are around it. */
    int depth;

    /** How many variables of its file it may stand for, depending on the path that a run takes. */
    int choices;

    Occurrence(SourceFile file, String name, int start, Role role) {
        this.file = file;
        this.name = name;
        this.start = start;
        this.role = role;
    }

    public int end() {
        return start + name.length();
    }

    public boolean binds() {
        return role != Role.READ;
    }

    public @Nullable FunctionSyntax function() {
        return function;
    }

    public @Nullable Stmt statement() {
        return statement;
    }

    public boolean isKey() {
        return owner != null;
    }

    /** Whether it binds a global, outside any function. */
    public boolean bindsGlobal() {
        return binds() && !isInFunction && variable != null && variable.scope == file.top;
    }

    /** Whether no other file can mean the same variable. */
    public boolean staysInFile() {
        return variable != null && !variable.root().reachesGlobals;
    }

    /** The variable's name, and the keys from there up to this one, joined by dots. */
    public String path() {
        return owner == null ? name : owner.path() + "." + name;
    }
}
