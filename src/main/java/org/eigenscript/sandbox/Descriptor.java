package org.eigenscript.sandbox;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;

/** A verified chunk of stack bytecode, read from {@code [code, constants, functions?, parameters?, name?, slots?]}. */
final class Descriptor {
    private static final int ABI = 1;
    private static final int MAX_NESTING = 128;
    private static final int MAX_PARAMETERS = 255;

    /** In bytes of code and of names, and entries of pools. */
    private static final int MAX_SIZE = 1 << 22;

    final List<Instruction> code;

    /** Borrowed from the descriptor's list. */
    final long[] constants;

    final List<Descriptor> functions = new ArrayList<>();
    final int parameters;
    final String name;

    /** Only those of the parameters can be looked up. */
    final List<String> slotNames = new ArrayList<>();

    /** The variables that this chunk, or one inside it, names. */
    final Set<String> mentioned = new HashSet<>();

    /** With those of the chunks inside it. */
    final int totalInstructions;

    private Descriptor(long[] fields, int first, int depth, WorkLimit size) {
        InvalidChunk.unless(depth <= MAX_NESTING, "functions nest more than " + MAX_NESTING + " deep");
        InvalidChunk.unless(Value.isList(field(fields, first)), "the code is not a list");
        InvalidChunk.unless(Value.isList(field(fields, first + 1)), "the constants are not a list");
        constants = items(fields[first + 1], size);
        for (long nested : items(field(fields, first + 2), size)) {
            InvalidChunk.unless(Value.isList(nested), "a function is not a list");
            functions.add(new Descriptor(items(nested, size), 0, depth + 1, size));
        }
        long count = field(fields, first + 3);
        parameters = depth > 0 && Value.isNumber(count) ? (int) Math.max(0, Value.number(count)) : 0;
        InvalidChunk.unless(parameters <= MAX_PARAMETERS, "a function has more than " + MAX_PARAMETERS + " parameters");
        name = text(field(fields, first + 4), "<bootstrap>", size);
        for (long slot : items(field(fields, first + 5), size)) {
            slotNames.add(text(slot, "", size));
        }
        long[] bytes = items(fields[first], size);
        for (int i = 0; i < bytes.length; i++) {
            if (!Value.isNumber(bytes[i])) {
                throw new InvalidChunk(
                        "byte " + i + " of the code is a " + Value.typeName(bytes[i]) + ", not a number");
            }
        }
        code = Verifier.verify(name, bytes, constants, functions.size(), size);
        for (Instruction instruction : code) {
            if (instruction.op.namesVariable()) {
                mentioned.add(instruction.name);
            }
        }
        int instructions = code.size();
        for (Descriptor function : functions) {
            mentioned.addAll(function.mentioned);
            instructions += function.totalInstructions;
        }
        totalInstructions = instructions;
    }

    /** Reads an outermost descriptor, which starts with its ABI. Raises if that is wrong, before any {@link InvalidChunk}. */
    static Descriptor read(long value) {
        if (!Value.isList(value) || Lists.size(value) == 0) {
            throw ScriptError.value("chunk descriptor must be a list");
        }
        long[] fields = Lists.toArray(value);
        if (!Value.isNumber(fields[0])) {
            throw ScriptError.value("chunk descriptor carries no bytecode ABI revision (element 0 must be the number "
                    + ABI + ", found " + Value.typeName(fields[0])
                    + Bytes.fromPlatform(
                            ") — this producer predates the revision stamp and its operand widths are unverifiable"));
        }
        int revision = (int) Value.number(fields[0]);
        if (revision != ABI) {
            throw ScriptError.value("chunk was produced for bytecode ABI revision " + revision
                    + ", but this runtime speaks revision " + ABI
                    + Bytes.fromPlatform(" — regenerate it with a matching producer"));
        }
        return new Descriptor(fields, 1, 0, new WorkLimit(MAX_SIZE, "the code, names and pools are too large"));
    }

    private static long field(long[] fields, int index) {
        return index < fields.length ? fields[index] : Value.NULL;
    }

    /** None, for anything but a list. */
    private static long[] items(long list, WorkLimit size) {
        size.spend(1 + (Value.isList(list) ? Lists.size(list) : 0));
        return Value.isList(list) ? Lists.toArray(list) : new long[0];
    }

    static String text(long string, String otherwise, WorkLimit size) {
        if (!Value.isString(string)) {
            return otherwise;
        }
        size.spend(Strings.length(string));
        return Strings.text(string);
    }

    int slotCount() {
        return Math.max(parameters, slotNames.size());
    }

    /** Empty if it has none. */
    String slotName(int slot) {
        return slot < slotNames.size() ? slotNames.get(slot) : "";
    }

    /** Whether its own code reads a variable for any purpose but to call it. */
    boolean usesAsValue(String variable) {
        Deque<Integer> waiting = new ArrayDeque<>();
        for (Instruction instruction : code) {
            while (!waiting.isEmpty() && instruction.base() <= waiting.getFirst()) {
                if (waiting.pop() != instruction.base() || instruction.op != StackOp.CALL) {
                    return true;
                }
            }
            if (instruction.op == StackOp.GET_NAME && instruction.name.equals(variable)) {
                waiting.push(instruction.base());
            }
        }
        return !waiting.isEmpty();
    }

    /** This chunk and all those inside it. */
    List<Descriptor> tree() {
        List<Descriptor> all = new ArrayList<>(List.of(this));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).functions);
        }
        return all;
    }
}
