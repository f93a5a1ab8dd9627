package org.eigenscript.vm.diagnostics;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.ops.ValueText;
import org.eigenscript.vm.runtime.VmThread;

/** A value on one line of bounded length, whatever its size or its cycles. Control characters are escaped. */
public final class ValuePreview {
    private static final String MORE = "...";
    private static final int MAX_DEPTH = 6;
    private static final int DELETE = 0x7F;

    private final VmThread thread;
    private final int room;
    private final StringBuilder out = new StringBuilder();

    private ValuePreview(VmThread thread, int room) {
        this.thread = thread;
        this.room = room;
    }

    /** What comes after {@code room} bytes is left out. */
    public static String of(VmThread thread, long value, int room) {
        ValuePreview preview = new ValuePreview(thread, room);
        preview.write(value, 0);
        return preview.out.toString();
    }

    private void write(long value, int depth) {
        if (Value.isString(value) || Value.is(value, Kind.JSON_RAW)) {
            string(value);
        } else if (Value.is(value, Kind.TEXT_BUILDER)) {
            out.append("<text:").append(TextBuilders.length(value)).append('>');
        } else if (Value.isList(value)) {
            out.append('[');
            for (int index = 0; index < Lists.size(value) && separate(index == 0, depth); index++) {
                write(Lists.get(value, index), depth + 1);
            }
            out.append(']');
        } else if (Value.isDict(value)) {
            dict(value, depth);
        } else {
            out.append(ValueText.of(thread, value));
        }
    }

    private void dict(long dict, int depth) {
        int start = out.append('{').length();
        for (int position = 0; position < Dicts.end(dict); position++) {
            long key = Dicts.keyAt(dict, position);
            if (key == Value.UNBOUND) {
                continue;
            }
            if (!separate(out.length() == start, depth)) {
                break;
            }
            write(key, depth + 1);
            out.append(": ");
            write(Dicts.valueAt(dict, position), depth + 1);
        }
        out.append('}');
    }

    /** Returns whether there is room for another item. */
    private boolean separate(boolean isFirst, int depth) {
        boolean fits = out.append(isFirst ? "" : ", ").length() < room && depth < MAX_DEPTH;
        out.append(fits ? "" : MORE);
        return fits;
    }

    private void string(long string) {
        out.append('"');
        for (int index = 0; index < Strings.length(string); index++) {
            char next = (char) Strings.byteAt(string, index);
            boolean continuesCharacter = (next & 0xC0) == 0x80 && out.length() < room + Integer.BYTES;
            if (out.length() >= room && !continuesCharacter) {
                out.append(MORE);
                break;
            }
            switch (next) {
                case '"', '\\' -> out.append('\\').append(next);
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> out.append(next < ' ' || next == DELETE ? "\\x%02x".formatted((int) next) : next);
            }
        }
        out.append('"');
    }
}
