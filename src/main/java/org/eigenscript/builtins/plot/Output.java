package org.eigenscript.builtins.plot;

import java.util.Locale;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.plot.Chart;
import org.eigenscript.plot.Content;
import org.eigenscript.plot.PngPicture;
import org.eigenscript.plot.Surface;
import org.eigenscript.plot.SvgPicture;
import org.eigenscript.plot.TerminalSurface;

/** The format and the size that a script's options ask for. */
final class Output {
    private enum Format {
        TEXT,
        SVG,
        PNG
    }

    private static final int WIDTH = 720;
    private static final int HEIGHT = 450;
    private static final int FEWEST_PIXELS = 100;
    private static final int MOST_PIXELS = 6000;
    private static final int MOST_COLUMNS = 1000;
    private static final int FEWEST_ROWS = 4;
    private static final int MOST_ROWS = 500;

    private final Format format;
    private final Terminal terminal;
    private final int width;

    /** 0 for text whose height is left to the terminal. */
    private final int height;

    private final double scale;

    Output(Call call, Options options, Terminal terminal) {
        this.terminal = terminal;
        format = format(call, options);
        scale = options.number("scale", 0.5, 8, 1);
        if (format == Format.TEXT) {
            width = terminal.width(options.count("width", Terminal.FEWEST_COLUMNS, MOST_COLUMNS, 0));
            height = options.count("height", FEWEST_ROWS, MOST_ROWS, 0);
            return;
        }
        width = options.count("width", FEWEST_PIXELS, MOST_PIXELS, WIDTH);
        height = options.count("height", FEWEST_PIXELS, MOST_PIXELS, HEIGHT);
        if (Math.max(width, height) * scale > MOST_PIXELS) {
            throw call.overLimit(
                    "the picture is too large at that scale (the limit is " + MOST_PIXELS + " pixels each way)");
        }
    }

    private static Format format(Call call, Options options) {
        if (options.has("file") && options.has("format")) {
            throw call.wrongValue("give option 'file' to write a plot or 'format' to have it returned, and not both");
        }
        if (options.has("file")) {
            String file = options.text("file");
            return switch (file.substring(Math.max(0, file.lastIndexOf('.'))).toLowerCase(Locale.ROOT)) {
                case ".svg" -> Format.SVG;
                case ".png" -> Format.PNG;
                case ".txt" -> Format.TEXT;
                default ->
                    throw call.wrongValue("the name of the file must end in .svg, .png or .txt (got '" + file + "')");
            };
        }
        return switch (options.has("format") ? options.text("format") : "text") {
            case "svg" -> Format.SVG;
            case "png" -> Format.PNG;
            case "text" -> Format.TEXT;
            default ->
                throw call.wrongValue(
                        "option 'format' must be \"svg\", \"png\" or \"text\" (got '" + options.text("format") + "')");
        };
    }

    /** The chart holds no script value, so other threads may collect meanwhile. */
    byte[] draw(Call call, Chart chart) {
        Content content = chart.content();
        Surface surface = switch (format) {
            case TEXT ->
                new TerminalSurface(
                        width,
                        height > 0 ? height : terminal.height(content.lanes().size()),
                        terminal.palette(),
                        content.seriesCount() > 1);
            case SVG -> new SvgPicture(width, height, scale);
            case PNG -> png(call);
        };
        chart.draw(surface, call.heap()::checkStopAndYield);
        return Blocking.call(call.caller(), _ -> surface.finish());
    }

    private Surface png(Call call) {
        try {
            return Blocking.onOthers(call.caller(), _ -> PngPicture.open(width, height, scale));
        } catch (NoClassDefFoundError e) {
            throw call.wrongValue("this Java lacks the module java.desktop, which a PNG needs; SVG does not");
        }
    }
}
