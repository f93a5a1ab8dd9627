package org.eigenscript.vm.ops;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.Value;

/** Writes lists and dicts in brackets and braces, without recursion. Subclasses write the rest and bound the depth. */
public abstract class NestedWriter {
    protected final TextBuffer out;
    private final boolean spaced;

    /** A spaced writer puts a space after each comma and colon. */
    protected NestedWriter(TextBuffer out, boolean spaced) {
        this.out = out;
        this.spaced = spaced;
    }

    /** Writes a value that is neither a list nor a dict. */
    protected abstract void writeLeaf(long value);

    /**
     * Gets the first look at every value, and returns whether it wrote something in the value's place.
     *
     * @param depth the number of containers around the value
     */
    protected abstract boolean intercept(long value, int depth);

    /** Whether to give up, leaving the text unfinished. */
    protected boolean isAbandoned() {
        return false;
    }

    public final void write(long root) {
        if (!open(root, 0)) {
            return;
        }
        // Each container that is open around the current one, followed by the position to go on from.
        LongList outer = new LongList();
        long container = root;
        int position = 0;
        boolean isFirst = true;
        while (!isAbandoned()) {
            out.checkStop();
            boolean isList = Value.isList(container);
            if (position >= (isList ? Lists.size(container) : Dicts.end(container))) {
                out.addByte(isList ? ']' : '}');
                if (outer.isEmpty()) {
                    return;
                }
                position = (int) outer.pop();
                container = outer.pop();
                isFirst = false;
            } else if (!isList && Dicts.keyAt(container, position) == Value.UNBOUND) {
                position++;
            } else {
                long child = startItem(container, position++, isFirst);
                isFirst = open(child, outer.size() / 2 + 1);
                if (isFirst) {
                    outer.add(container);
                    outer.add(position);
                    container = child;
                    position = 0;
                }
            }
        }
    }

    /** Writes what comes before an item, and returns the item. */
    private long startItem(long container, int position, boolean isFirst) {
        if (!isFirst) {
            punctuate(',');
        }
        if (Value.isList(container)) {
            return Lists.get(container, position);
        }
        out.addQuoted(Dicts.keyAt(container, position));
        punctuate(':');
        return Dicts.valueAt(container, position);
    }

    private void punctuate(char mark) {
        out.addByte(mark);
        if (spaced) {
            out.addByte(' ');
        }
    }

    /** Returns whether the value is a container whose items are still to be written. */
    private boolean open(long value, int depth) {
        if (intercept(value, depth)) {
            return false;
        }
        if (Value.isList(value) || Value.isDict(value)) {
            out.addByte(Value.isList(value) ? '[' : '{');
            return true;
        }
        writeLeaf(value);
        return false;
    }
}
