package org.eigenscript.jit.lir;

import org.eigenscript.jit.ir.Shortcut;

/** Where a VM keeps its {@link Shortcut}s. */
public interface Shortcuts {
    /** The address of a word that holds the address of a shortcut's code. */
    long cellOf(Shortcut shortcut);
}
