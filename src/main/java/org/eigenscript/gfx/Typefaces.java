package org.eigenscript.gfx;

import java.awt.FontFormatException;
import java.io.IOException;
import java.util.List;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.desktop.Desktop;

/** Chooses the font of a run. */
final class Typefaces {
    private static final String SWITCH = "EIGS_GFX_FONT";

    /** Where Debian, Fedora, Arch and macOS keep a plain font, in the order of the C implementation. */
    private static final List<String> USUAL_FILES = List.of(
            "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
            "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
            "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
            "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
            "/usr/share/fonts/TTF/DejaVuSans.ttf",
            "/System/Library/Fonts/Supplemental/Arial.ttf");

    private Typefaces() {}

    static Typeface choose(Host host) {
        String chosen = host.env(SWITCH);
        if (chosen == null || chosen.isEmpty()) {
            return USUAL_FILES.stream()
                    .filter(host::isFile)
                    .findFirst()
                    .map(file -> load(host, "the font", file))
                    .orElseGet(CellFont::new);
        }
        if (chosen.equals("none")) {
            return new CellFont();
        }
        return host.isFile(chosen) ? load(host, SWITCH, chosen) : fallBack(host, SWITCH, chosen, "is not readable");
    }

    private static Typeface load(Host host, String subject, String file) {
        try {
            Desktop.prepare();
            OutlineFont font = new OutlineFont(host.resolve(file));
            font.height(1);
            return font;
        } catch (FontFormatException e) {
            return fallBack(host, subject, file, "is not a TrueType or OpenType font");
        } catch (IOException | RuntimeException | LinkageError | InternalError e) {
            // Java reports the lack of a system library in any of these ways.
            return fallBack(
                    host,
                    subject,
                    file,
                    "cannot be loaded: Java needs FreeType, fontconfig with a font installed, and leave to read it");
        }
    }

    private static Typeface fallBack(Host host, String subject, String file, String problem) {
        host.console().err("gfx_text: " + subject + " '" + file + "' " + problem + "; using the bitmap font\n");
        return new CellFont();
    }
}
