package org.eigenscript.vm.library;

import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** Reads a builtin's window of arguments. Every value here is borrowed. */
public final class Arguments {
    private Arguments() {}

    public static long get(long arguments, int index) {
        return Memory.getLong(arguments + (long) index * Long.BYTES);
    }

    /** The one value that a builtin receives: the lone argument, or else a list of them all, which the caller holds. */
    public static long packed(Caller caller, long arguments, int count) {
        return count == 1 ? get(arguments, 0) : caller.hold(Lists.copyOf(caller.heap(), arguments, count));
    }

    /** Whether the call passes one list, whose items then stand for the arguments. */
    public static boolean isLoneList(long arguments, int count) {
        return count == 1 && Value.isList(get(arguments, 0));
    }

    /**
     * The address of the arguments once a lone list is spread, valid until that list changes. Ask for {@link
     * #spreadCount} first: another thread may grow the list, and a later count would reach past this storage.
     */
    public static long spread(long arguments, int count) {
        return isLoneList(arguments, count) ? Lists.items(get(arguments, 0)) : arguments;
    }

    /** The number of arguments once a lone list is spread. */
    public static int spreadCount(long arguments, int count) {
        return isLoneList(arguments, count) ? Lists.size(get(arguments, 0)) : count;
    }

    /** Raises {@code type_mismatch} if a call has surplus arguments. */
    public static void requireAtMost(String builtin, int most, int given) {
        if (given > most) {
            throw ScriptError.type(builtin + " takes at most " + most + " arguments (got " + given + ")");
        }
    }

    /** Keeps a value that is borrowed from a container alive until the builtin ends. */
    public static long keep(Caller caller, long value) {
        return Value.isHeap(value) ? caller.hold(caller.heap().retain(value)) : value;
    }

    /** Puts the type of a value in the place of <code>{type}</code>. */
    public static String naming(String message, long value) {
        return message.replace("{type}", Value.typeName(value));
    }
}
