package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eigenscript.builtins.math.SpatialBuiltins;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** These read standard input, and draw with ANSI escape codes; a colour is a code such as 31 for red, or 0 for none. */
final class TerminalBuiltins {
    private static final char ESCAPE = 27;
    private static final String CONTROL = ESCAPE + "[";
    private static final List<String> ARROWS = List.of("up", "down", "right", "left");
    private static final int MAX_SIDE = 10_000;
    private static final int CELLS_PER_UNIT = 2;

    private TerminalBuiltins() {}

    @Builtin(
            name = "read_line",
            tape = TapeRole.RECORDED,
            doc =
                    "The next line of standard input, without its line ending; null at the end. A line over 1 GiB raises `limit`.",
            effect = READS)
    static long readLine(Caller caller) {
        byte[] line = Inputs.line(
                caller, "read_line", Inputs.MAX_FILE_BYTES, caller.host().console()::readLine);
        if (line == null) {
            return Value.NULL;
        }
        boolean endsInReturn = line.length > 0 && line[line.length - 1] == '\r';
        return Strings.of(caller.heap(), line, 0, line.length - (endsInReturn ? 1 : 0));
    }

    @Builtin(
            name = "raw_key",
            tape = TapeRole.EXTRA,
            effect = READS,
            doc =
                    "The next key, without waiting: its text, \"up\", \"down\", \"left\" or \"right\", or \"\" for none. The terminal stops echoing until the program ends.")
    static String key(Caller caller) {
        caller.state(RawInput.class, () -> new RawInput(caller.host())).enter();
        Console console = caller.host().console();
        console.flush();
        // Another thread may hold the input while it waits for a line.
        return Blocking.call(caller, _ -> console.hasInput() ? nextKey(console) : "");
    }

    private static String nextKey(Console console) {
        String key = Bytes.decode(console.read(1));
        if (key.isEmpty()) {
            return key;
        }
        char first = key.charAt(0);
        if (first == ESCAPE) {
            for (int i = 0; i < ARROWS.size(); i++) {
                if (console.skipIfWaiting("[" + (char) ('A' + i))) {
                    return ARROWS.get(i);
                }
            }
        }
        // Other keys that send an escape sequence send at least three bytes. UTF-8 tells its length in its first byte.
        int more = first >= 0xF0 ? 3 : first >= 0xE0 || first == ESCAPE ? 2 : first >= 0xC0 ? 1 : 0;
        return more > 0 && console.hasInput() ? key + Bytes.decode(console.read(more)) : key;
    }

    private static final class RawInput implements AutoCloseable {
        private final Host host;
        private final AtomicBoolean hasEntered = new AtomicBoolean();

        RawInput(Host host) {
            this.host = host;
        }

        /** Not in the constructor, which runs under the VM's monitor. */
        void enter() {
            if (!hasEntered.getAndSet(true)) {
                host.setRawInput(true);
            }
        }

        @Override
        public void close() {
            host.setRawInput(false);
        }
    }

    @Builtin(name = "screen_clear", doc = "Clears the screen and hides the cursor.", effect = READS)
    static void clear(Caller caller) {
        show(caller, CONTROL + "2J" + CONTROL + "H" + CONTROL + "?25l");
    }

    @Builtin(name = "screen_end", doc = "Shows the cursor, resets the colour and starts a new line.", effect = READS)
    static void end(Caller caller) {
        show(caller, CONTROL + "?25h" + colourCode(0) + "\n");
    }

    @Builtin(name = "screen_put", doc = "Writes `text` at a row and a column, which count from 1.", effect = READS)
    static void put(Caller caller, double row, double col, String text, @Param(optional = true) double color) {
        int colour = (int) color;
        caller.host()
                .console()
                .out(CONTROL + (int) row + ";" + (int) col + "H" + (colour > 0 ? colourCode(colour) : "") + text);
    }

    @Builtin(
            name = "screen_render",
            effect = READS,
            doc =
                    "Draws `entities`, each `[x, y, char, color]`, on a screen of up to 10,000 cells each way. It is centred on a point of a world whose edges wrap around, and a unit of the world is two cells.")
    static void render(
            Caller caller,
            @Param(LIST) long entities,
            double width,
            double height,
            double x,
            double y,
            double worldW,
            double worldH) {
        int columns = (int) width;
        int rows = (int) height;
        if (columns <= 0 || rows <= 0) {
            return;
        }
        if (columns > MAX_SIDE || rows > MAX_SIDE) {
            throw ScriptError.limit(
                    "screen_render: the screen is too large (the limit is " + MAX_SIDE + " cells each way)");
        }
        Map<Integer, Cell> cells = new HashMap<>();
        for (int i = 0; i < Lists.size(entities); i++) {
            caller.heap().checkStop(i);
            long entity = Lists.get(entities, i);
            if (!isEntity(entity)) {
                throw ScriptError.type("screen_render: entity " + i
                        + " must be [x, y, char, color], which are two numbers, a string and a number");
            }
            int column = project(Value.number(Lists.get(entity, 0)), x, worldW, columns);
            int row = project(Value.number(Lists.get(entity, 1)), y, worldH, rows);
            if (column >= 0 && column < columns && row >= 0 && row < rows) {
                long text = Lists.get(entity, 2);
                char shown = Strings.length(text) > 0 ? (char) Strings.byteAt(text, 0) : ' ';
                cells.put(row * columns + column, new Cell(shown, (int) Value.number(Lists.get(entity, 3))));
            }
        }
        draw(caller, cells, rows, columns);
    }

    private static boolean isEntity(long value) {
        return Value.isList(value)
                && Lists.size(value) >= 4
                && Value.isNumber(Lists.get(value, 0))
                && Value.isNumber(Lists.get(value, 1))
                && Value.isString(Lists.get(value, 2))
                && Value.isNumber(Lists.get(value, 3));
    }

    private record Cell(char shown, int colour) {}

    private static int project(double position, double centre, double worldSize, int cells) {
        double offset = SpatialBuiltins.wrap(position - centre, worldSize);
        return (int) (cells / 2.0 + offset * CELLS_PER_UNIT);
    }

    private static void draw(Caller caller, Map<Integer, Cell> cells, int rows, int columns) {
        Cell blank = new Cell(' ', 0);
        StringBuilder text = new StringBuilder(CONTROL + "H");
        int colour = 0;
        for (int row = 0; row < rows; row++) {
            caller.heap().checkStop();
            for (int column = 0; column < columns; column++) {
                Cell cell = cells.getOrDefault(row * columns + column, blank);
                if (cell.colour() != colour) {
                    colour = cell.colour();
                    text.append(colourCode(Math.max(0, colour)));
                }
                text.append(cell.shown());
            }
            caller.host().console().out(text.append('\n').toString());
            text.setLength(0);
        }
        show(caller, colourCode(0));
    }

    private static String colourCode(int colour) {
        return CONTROL + colour + "m";
    }

    private static void show(Caller caller, String text) {
        caller.host().console().out(text);
        caller.host().console().flush();
    }
}
