package org.eigenscript.platform.desktop;

import org.eigenscript.platform.CFunctions;

/**
 * Readies Java2D for a process that may have no display.
 *
 * <p>Where {@code DISPLAY} names a server that cannot be reached, as in a terminal that has outlived its login, Java2D fails
 * for the rest of the process, even to draw into an image. So the server is tried before Java2D first looks.
 */
public final class Desktop {
    private static final String HEADLESS = "java.awt.headless";
    private static final String XLIB = "libX11.so.6";

    /** Whether windows are those of the X Window System. */
    public static final boolean IS_X11 = !System.getProperty("os.name", "").matches("(Mac|Windows).*");

    static {
        if (IS_X11 && System.getProperty(HEADLESS) == null && !reachesServer()) {
            System.setProperty(HEADLESS, "true");
        }
    }

    private Desktop() {}

    /** Comes before any other use of Java2D. It may wait for the display. */
    public static void prepare() {}

    private static boolean reachesServer() {
        if (System.getenv("DISPLAY") == null) {
            return false;
        }
        if (!"64".equals(System.getProperty("sun.arch.data.model"))) {
            // C cannot be called here, so the variable has to be believed.
            return true;
        }
        long open = CFunctions.find(XLIB, "XOpenDisplay");
        long display = open == 0 ? 0 : CFunctions.call(open, 0, 0, 0, 0, 0);
        if (display != 0) {
            CFunctions.call(CFunctions.find(XLIB, "XCloseDisplay"), display, 0, 0, 0, 0);
        }
        return display != 0;
    }
}
