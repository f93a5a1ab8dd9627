package org.eigenscript.builtins.plot;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.plot.TerminalSurface.Palette;
import org.jspecify.annotations.Nullable;

/** Where a plot in text is shown. Its columns and rows are 0 if nothing limits them. */
public record Terminal(int columns, int rows, Palette palette) {
    static final Terminal NONE = new Terminal(0, 0, Palette.NONE);

    private static final int USUAL_COLUMNS = 80;
    private static final int MOST_COLUMNS = 120;
    private static final int USUAL_ROWS = 20;
    private static final int FEWEST_ROWS = 14;
    static final int FEWEST_COLUMNS = 20;

    /** Standard output. It may wait for another program. */
    static Terminal of(Host host) {
        int columns = count(host.env("COLUMNS"));
        if (!host.console().isWatched()) {
            return new Terminal(columns, 0, Palette.NONE);
        }
        String[] size = sizeFromStty(host).split(" ", -1);
        return new Terminal(columns > 0 ? columns : count(size[size.length - 1]), count(size[0]), paletteOf(host));
    }

    /** The colours of a terminal that someone is watching. */
    public static Palette paletteOf(Host host) {
        String type = Objects.requireNonNullElse(host.env("TERM"), "");
        if (type.isEmpty()
                || type.startsWith("dumb")
                || !Objects.requireNonNullElse(host.env("NO_COLOR"), "").isEmpty()) {
            return Palette.NONE;
        }
        String depth = host.env("COLORTERM");
        return "truecolor".equals(depth) || "24bit".equals(depth) ? Palette.FULL : Palette.INDEXED;
    }

    /** Rows and columns, or nothing. The system call differs from system to system, and stty knows it. */
    private static String sizeFromStty(Host host) {
        try {
            Process stty = host.start(List.of("/bin/sh", "-c", "stty size 2>/dev/null </dev/tty"));
            stty.getOutputStream().close();
            try (InputStream output = stty.getInputStream()) {
                return Bytes.decode(output.readAllBytes()).strip();
            }
        } catch (IOException noShell) {
            return "";
        }
    }

    private static int count(@Nullable String text) {
        try {
            return text == null ? 0 : Math.max(0, Integer.parseInt(text));
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    /** The width for a plot that asks for one, or for 0. */
    int width(int asked) {
        int wanted = asked > 0 ? asked : columns > 0 ? MOST_COLUMNS : USUAL_COLUMNS;
        return columns > 0 ? Math.max(FEWEST_COLUMNS, Math.min(wanted, columns)) : wanted;
    }

    /** The height for a plot that asks for none. It leaves a line for the prompt, unless the plot would be too flat. */
    int height(int lanes) {
        return rows > 0 ? Math.clamp(rows - 2, FEWEST_ROWS + lanes, USUAL_ROWS + lanes) : USUAL_ROWS + lanes;
    }
}
