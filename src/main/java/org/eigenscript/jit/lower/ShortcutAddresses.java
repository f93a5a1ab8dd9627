package org.eigenscript.jit.lower;

import org.eigenscript.jit.ir.Shortcut;

/** Where a VM keeps its {@link Shortcut}s. */
public interface ShortcutAddresses {
    /** The address of a word that holds the address of a shortcut's code. */
    long cellOf(Shortcut shortcut);
}
