package org.eigenscript.vm.ops;

import java.util.HashSet;
import java.util.Set;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * The text that {@code print} and {@code str} give a value.
 *
 * <p>Whatever lies too deep shows as {@code [...]}, which also ends a cycle. A cycle that branches has exponentially
 * many paths to that depth, so after many cuts the text starts again, and shows each container only once.
 */
public final class ValueText extends NestedWriter {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_CUTS = 1000;

    private final Caller caller;
    private final @Nullable Set<Long> shown;
    private int cuts;

    private ValueText(Caller caller, TextBuffer out, @Nullable Set<Long> shown) {
        super(out, true);
        this.caller = caller;
        this.shown = shown;
    }

    /** The text, one char per byte. */
    public static String of(Caller caller, long value) {
        return isContainer(value) ? buffered(caller, value).text() : leafText(caller, value);
    }

    /** The text as an owned string. */
    public static long string(Caller caller, long value) {
        if (Value.isString(value)) {
            return caller.heap().retain(value);
        }
        if (Value.isDouble(value)) {
            byte[] text = new byte[NumberText.MAX_LENGTH];
            return Strings.of(caller.heap(), text, 0, NumberText.write(Value.number(value), text, 0));
        }
        return isContainer(value)
                ? buffered(caller, value).string()
                : Strings.of(caller.heap(), leafText(caller, value));
    }

    /** The text in a new buffer. */
    public static TextBuffer buffered(Caller caller, long value) {
        TextBuffer out = new TextBuffer(caller.heap());
        add(caller, out, value);
        return out;
    }

    /** Adds the text to a buffer. */
    public static void add(Caller caller, TextBuffer out, long value) {
        if (Value.isString(value)) {
            out.addString(value);
        } else if (Value.isDouble(value)) {
            out.addNumber(Value.number(value));
        } else if (!isContainer(value)) {
            out.add(leafText(caller, value));
        } else {

            int start = out.length();
            ValueText everyPath = new ValueText(caller, out, null);
            everyPath.write(value);
            if (everyPath.isAbandoned()) {
                out.truncate(start);
                new ValueText(caller, out, new HashSet<>()).write(value);
            }
        }
    }

    private static boolean isContainer(long value) {
        return Value.isList(value) || Value.isDict(value);
    }

    private static String leafText(Caller caller, long value) {
        if (Value.isNumber(value)) {
            return Value.text(value);
        }
        if (!Value.isHeap(value)) {
            return Value.isBuiltin(value) ? "<builtin>" : "null";
        }
        return switch (Value.kind(value)) {
            case STRING, JSON_RAW -> Strings.text(value);
            case TEXT_BUILDER -> Strings.text(TextBuilders.peek(value));
            case BUFFER -> "<buffer:" + Buffers.length(value) + ">";
            case FUNCTION -> "<fn " + caller.functionName(value) + ">";
            default -> "<" + Value.typeName(value) + ">";
        };
    }

    @Override
    protected void writeLeaf(long value) {
        if (Value.isString(value)) {
            out.addQuoted(value);
        } else {
            add(caller, out, value);
        }
    }

    @Override
    protected boolean intercept(long value, int depth) {
        if (depth <= MAX_DEPTH && (shown == null || !isContainer(value) || shown.add(value))) {
            return false;
        }
        cuts++;
        out.add("[...]");
        return true;
    }

    @Override
    protected boolean isAbandoned() {
        return shown == null && cuts > MAX_CUTS;
    }
}
