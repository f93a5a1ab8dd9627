package org.eigenscript.vm.ops;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** Reads and writes of a dict's field. Each site remembers the shapes that it meets, as feedback and for machine code to cache. */
public final class Fields {
    public static final int SITE = Op.GET_FIELD.find('S');
    private static final int IS_SUBSCRIPT = Op.GET_FIELD.find('I');

    private Fields() {}

    public static long get(Heap heap, Chunk chunk, int pc, long target, long key) {
        if (!Value.isDict(target)) {
            throw refusal(chunk, pc, target, key, "access", "");
        }
        int position = Shapes.find(Dicts.shape(target), key);
        if (Dicts.isModule(target)) {
            noteVariable(heap, chunk, pc, target, position);
        } else {
            note(heap, chunk, pc, Dicts.shape(target), position < 0 ? Feedback.ABSENT : position);
        }
        return position < 0 ? Value.NULL : heap.retain(Dicts.valueAt(target, position));
    }

    public static void set(Heap heap, Chunk chunk, int pc, long target, long key, long value) {
        if (!Value.isDict(target)) {
            throw refusal(chunk, pc, target, key, "set", " for assignment");
        }
        int position = Shapes.find(Dicts.shape(target), key);
        if (position >= 0 && Value.isHeap(Dicts.valueAt(target, position))) {
            chunk.feedback.seen[pc] |= Feedback.REPLACED_OBJECT;
        }
        Dicts.putField(heap, target, key, heap.retain(value));
        if (Dicts.isModule(target)) {
            // The store may have been a safepoint. Machine code does not record, so an observed variable is left to
            // Java.
            position = Shapes.find(Dicts.shape(target), key);
            boolean isPlain = position >= 0 && Cells.trajectory(Dicts.cellAt(target, position)) == Value.NULL;
            noteVariable(heap, chunk, pc, target, isPlain ? position : -1);
        } else {
            note(heap, chunk, pc, Dicts.shape(target), position < 0 ? Feedback.ADDED : position);
        }
    }

    private static void noteVariable(Heap heap, Chunk chunk, int pc, long module, int position) {
        chunk.feedback.seen[pc] |= Feedback.MODULE;
        if (position < 0 || position > Feedback.MAX_VARIABLE_POSITION) {
            chunk.feedback.seen[pc] |= Feedback.MANY_TARGETS | Feedback.IRREGULAR;
        } else {
            long cell = Dicts.cellAt(module, position);
            chunk.noteTarget(heap, pc, chunk.code[pc + SITE], Feedback.variableTarget(cell, position), cell);
        }
    }

    private static void note(Heap heap, Chunk chunk, int pc, long shape, int position) {
        if (position == Feedback.ABSENT || position == Feedback.ADDED) {
            chunk.feedback.seen[pc] |= Feedback.IRREGULAR;
        }
        if (!Shapes.isShared(shape)) {
            chunk.feedback.seen[pc] |= Feedback.MANY_TARGETS;
        } else {
            chunk.noteTarget(heap, pc, chunk.code[pc + SITE], Feedback.fieldTarget(shape, position), shape);
        }
    }

    private static ScriptError refusal(Chunk chunk, int pc, long target, long key, String verb, String purpose) {
        return chunk.code[pc + IS_SUBSCRIPT] != 0
                ? Indexing.notIndexable(target, purpose)
                : ScriptError.type(
                        "cannot " + verb + " field '" + Strings.text(key) + "' on " + Value.typeName(target));
    }
}
