package org.eigenscript.jit;

import org.eigenscript.heap.Space;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.jit.lower.ShortcutAddresses;
import org.eigenscript.jit.routines.StubWriter;

/** A VM's shortcuts. Each is assembled when code first needs it, and called through a cell that holds its address. */
final class ShortcutTable implements ShortcutAddresses {
    private final Linkage linkage;
    private final Space space;
    private final int[] lengths = new int[Shortcut.values().length];
    private final long cells = Memory.allocate((long) lengths.length * Long.BYTES);

    /** The VM does not wait for the compiler before it closes, so a compilation may still ask for a cell. */
    private boolean isFreed;

    ShortcutTable(Linkage linkage, Space space) {
        this.linkage = linkage;
        this.space = space;
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public synchronized long cellOf(Shortcut shortcut) {
        int index = shortcut.ordinal();
        if (cells == 0 || isFreed) {
            throw new Linkage.Refused();
        }
        if (lengths[index] == 0) {
            byte[] code = StubWriter.assemble(linkage.backend, space, shortcut);
            Memory.putLong(cell(index), linkage.seal(code));
            lengths[index] = code.length;
        }
        return cell(index);
    }

    private long cell(int index) {
        return cells + (long) index * Long.BYTES;
    }

    synchronized void free() {
        isFreed = true;
        for (int index = 0; index < lengths.length; index++) {
            if (lengths[index] != 0) {
                linkage.free(Memory.getLong(cell(index)), lengths[index]);
            }
        }
        Memory.free(cells);
    }
}
