package org.eigenscript.bytecode;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of a chunk's variables, for reports on the heap and for the debugger. */
public final class VariableNames {
    /** A register that holds a variable's trajectory has that variable's name, followed by this. */
    public static final String TRAJECTORY = ".<trajectory>";

    /** From a pc on, a register holds a variable, or a scope whose slots have these names. */
    private record Entry(int register, int pc, @Nullable String variable, List<String> slots) {}

    private final List<Entry> entries = new ArrayList<>();
    /** The registers whose latest entry has a name. */
    private final BitSet named = new BitSet(0);

    private final List<List<String>> enclosing = new ArrayList<>();

    /** Saved names, which are seldom wanted. */
    private @Nullable Packed unread;

    public void addVariable(int register, int pc, String name) {
        entries.add(new Entry(register, pc, name, List.of()));
        named.set(Operand.registerIndex(register));
    }

    /** From a pc on, a register and those above it hold their variables no more. */
    void endFrom(int register, int pc) {
        for (int index = named.nextSetBit(Operand.registerIndex(register));
                index >= 0;
                index = named.nextSetBit(index)) {
            entries.add(new Entry(Operand.register(index), pc, null, List.of()));
            named.clear(index);
        }
    }

    public void addScope(int register, int pc, List<String> slots) {
        entries.add(new Entry(register, pc, null, slots));
    }

    /** Names the slots of the next scope outward from the function. */
    public void addEnclosing(List<String> slots) {
        enclosing.add(slots);
    }

    Packed pack() {
        unpack();
        Packed.Writer out = new Packed.Writer();
        out.number(entries.size());
        for (Entry entry : entries) {
            out.number(entry.register());
            out.number(entry.pc());
            out.string(entry.variable() == null ? "" : entry.variable());
            out.strings(entry.slots());
        }
        out.number(enclosing.size());
        for (List<String> slots : enclosing) {
            out.strings(slots);
        }
        return out.finish();
    }

    void unpackLater(Packed packed) {
        unread = packed;
    }

    private synchronized void unpack() {
        if (unread == null) {
            return;
        }
        Packed.Reader in = new Packed.Reader(unread);
        unread = null;
        for (int count = in.number(); count > 0; count--) {
            int register = in.number();
            int pc = in.number();
            String variable = in.string();
            entries.add(new Entry(register, pc, variable.isEmpty() ? null : variable, readNames(in)));
        }
        for (int count = in.number(); count > 0; count--) {
            enclosing.add(readNames(in));
        }
    }

    private static List<String> readNames(Packed.Reader in) {
        List<String> names = new ArrayList<>();
        in.strings(names);
        return names;
    }

    private @Nullable Entry entry(int register, int pc) {
        unpack();
        for (Entry entry : entries.reversed()) {
            if (entry.register() == register && entry.pc() <= pc) {
                return entry;
            }
        }
        return null;
    }

    public @Nullable String variable(int register, int pc) {
        Entry entry = entry(register, pc);
        return entry == null ? null : entry.variable();
    }

    /** Whether any variable of the chunk, or of a scope around it, has a name. */
    public boolean has(String name) {
        unpack();
        for (Entry entry : entries) {
            if (name.equals(entry.variable()) || entry.slots().contains(name)) {
                return true;
            }
        }
        for (List<String> slots : enclosing) {
            if (slots.contains(name)) {
                return true;
            }
        }
        return false;
    }

    /** The names of the slots of the scope in a register. */
    public List<String> slots(int register, int pc) {
        Entry entry = entry(register, pc);
        return entry == null ? List.of() : entry.slots();
    }

    /** The names of the slots of a scope around the function, counted from the nearest. */
    public List<String> enclosingSlots(int hops) {
        unpack();
        return hops < enclosing.size() ? enclosing.get(hops) : List.of();
    }
}
