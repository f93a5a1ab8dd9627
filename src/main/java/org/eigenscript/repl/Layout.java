package org.eigenscript.repl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.ops.TextBuffer;
import org.eigenscript.vm.ops.ValueText;

/**
 * Lays a value out for a person: as {@code print} shows it if that fits a line, and otherwise indented and cut short.
 * The work depends on the limits here, and not on the size of the value.
 */
final class Layout {
    private static final int MAX_ITEMS = 100;
    private static final int MAX_LINES = 40;
    private static final int MAX_DEPTH = 8;
    private static final int MAX_TEXT_BYTES = 4000;
    private static final int MAX_QUOTED_BYTES = 200;

    /** A dict with no more entries than this gives each a line. */
    private static final int FEW_ENTRIES = 16;

    private static final int INDENT = 2;

    /** {@code label} is a dict entry's key with its colon, or "". */
    private record Item(String label, long value) {}

    private final Caller caller;
    private final Screen screen;
    private final Set<Long> enclosing = new HashSet<>();
    private int lines;

    Layout(Caller caller, Screen screen) {
        this.caller = caller;
        this.screen = screen;
    }

    /** The text of a value that starts some columns into its line. */
    String of(long value, int column) {
        if (Value.is(value, Kind.TEXT_BUILDER)) {
            return of(TextBuilders.peek(value), column);
        }
        if (Value.isString(value)) {
            long shown = head(value, MAX_TEXT_BYTES);
            String text = Strings.text(shown) + bytesLeft(value, shown);
            caller.heap().release(shown);
            return text;
        }
        StringBuilder out = new StringBuilder();
        lines = 0;
        write(out, value, column, 0);
        return out.toString();
    }

    /** As much of a value as fits some columns. */
    String oneLine(long value, int columns) {
        String text = flat(value, columns);
        if (Screen.width(text) <= columns) {
            return text;
        }
        String size = isContainer(value) ? " (" + size(value) + (size(value) == 1 ? " item)" : " items)") : "";
        return Screen.clip(new Layout(caller, Screen.PLAIN).flat(value, columns), columns - size.length()) + size;
    }

    private void write(StringBuilder out, long value, int column, int indent) {
        int room = screen.columns() - column - 2;
        String flat = flat(value, room);
        if (!isContainer(value) || size(value) == 0 || Screen.width(flat) <= room) {
            out.append(flat);
        } else if (enclosing.size() == MAX_DEPTH || !enclosing.add(value)) {
            out.append(elided(value));
        } else {
            out.append(Value.isList(value) ? '[' : '{');
            writeItems(out, value, indent + INDENT);
            newLine(out, indent);
            out.append(Value.isList(value) ? ']' : '}');
            enclosing.remove(value);
        }
    }

    private void writeItems(StringBuilder out, long container, int indent) {
        List<Item> items = items(container);
        int size = size(container);
        boolean sharesLines = (Value.isList(container) || size > FEW_ENTRIES)
                && items.stream().noneMatch(item -> isContainer(item.value()));
        int shown = 0;
        int column = screen.columns();
        for (Item item : items) {
            int width = sharesLines ? Screen.width(item.label() + leaf(item.value())) + 2 : 0;
            if (sharesLines && column + width < screen.columns()) {
                out.append(' ');
            } else if (lines >= MAX_LINES) {
                break;
            } else {
                newLine(out, indent);
                column = indent - 1;
            }
            column += width;
            write(out.append(item.label()), item.value(), indent + Screen.width(item.label()), indent);
            out.append(++shown < size ? "," : "");
        }
        if (shown < size) {
            newLine(out, indent);
            out.append(screen.paint(TextRole.FAINT, Screen.DOTS + " " + (size - shown) + " more"));
        }
    }

    private void newLine(StringBuilder out, int indent) {
        lines++;
        out.append('\n').repeat(' ', indent);
    }

    /** The text on one line. It stops somewhere past a number of columns, if it gets that far. */
    private String flat(long value, int room) {
        if (!isContainer(value)) {
            return leaf(value);
        }
        if (room < 0 || !enclosing.add(value)) {
            return elided(value);
        }
        StringBuilder out = new StringBuilder(Value.isList(value) ? "[" : "{");
        int left = room - 1;
        int shown = 0;
        for (int position = 0; position < end(value) && left >= 0; position++) {
            if (isLive(value, position)) {
                Item item = item(value, position);
                String start = (shown++ == 0 ? "" : ", ") + item.label();
                String text = start + flat(item.value(), left - Screen.width(start));
                out.append(text);
                left -= Screen.width(text);
            }
        }
        enclosing.remove(value);
        return out.append(Value.isList(value) ? ']' : '}').toString();
    }

    private static String elided(long container) {
        return size(container) == 0
                ? (Value.isList(container) ? "[]" : "{}")
                : Value.isList(container) ? "[...]" : "{...}";
    }

    private String leaf(long value) {
        if (Value.is(value, Kind.TEXT_BUILDER)) {
            return leaf(TextBuilders.peek(value));
        }
        if (Value.isString(value)) {
            return quoted(value, TextRole.STRING);
        }
        return screen.paint(Value.isNumber(value) ? TextRole.NUMBER : TextRole.BUILTIN, ValueText.of(caller, value));
    }

    private String quoted(long string, TextRole ink) {
        TextBuffer text = new TextBuffer(caller.heap());
        long shown = head(string, MAX_QUOTED_BYTES);
        try {
            text.addQuoted(shown);
            return screen.paint(ink, text.text()) + bytesLeft(string, shown);
        } finally {
            caller.heap().release(shown);
        }
    }

    /** The start of a string, owned. It does not end inside a character. */
    private long head(long string, int most) {
        int end = Math.min(most, Strings.length(string));
        for (int backed = 0;
                backed < 3 && end < Strings.length(string) && Screen.continuesCharacter(Strings.byteAt(string, end));
                backed++) {
            end--;
        }
        return Strings.slice(caller.heap(), string, 0, end);
    }

    private String bytesLeft(long string, long shown) {
        int left = Strings.length(string) - Strings.length(shown);
        return left == 0 ? "" : screen.paint(TextRole.FAINT, Screen.DOTS + " " + left + " more bytes");
    }

    private List<Item> items(long container) {
        List<Item> items = new ArrayList<>();
        for (int position = 0; position < end(container) && items.size() < MAX_ITEMS; position++) {
            if (isLive(container, position)) {
                items.add(item(container, position));
            }
        }
        return items;
    }

    private Item item(long container, int position) {
        if (Value.isList(container)) {
            return new Item("", Lists.get(container, position));
        }
        // Another thread may have removed the key just now.
        long key = Dicts.keyAt(container, position);
        return new Item(
                key == Value.UNBOUND ? "" : quoted(key, TextRole.NONE) + ": ", Dicts.valueAt(container, position));
    }

    private static boolean isLive(long container, int position) {
        return Value.isList(container) || Dicts.keyAt(container, position) != Value.UNBOUND;
    }

    private static boolean isContainer(long value) {
        return Value.isList(value) || Value.isDict(value);
    }

    private static int size(long container) {
        return Value.isList(container) ? Lists.size(container) : Dicts.size(container);
    }

    private static int end(long container) {
        return Value.isList(container) ? Lists.size(container) : Dicts.end(container);
    }
}
