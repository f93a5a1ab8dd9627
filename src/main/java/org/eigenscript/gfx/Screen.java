package org.eigenscript.gfx;

import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.desktop.Desktop;
import org.jspecify.annotations.Nullable;

/**
 * A VM's one window, on the display or off screen, with its canvas and its font. The synchronized methods may wait for the display.
 */
public final class Screen implements AutoCloseable {
    private static final String NO_DISPLAY =
            "there is no display, or this Java is a headless one; EIGS_GFX_OFFSCREEN=1 draws without a window";
    private static final long FRAME_NANOS = 1_000_000_000 / 60;

    private volatile @Nullable Canvas canvas;
    private volatile @Nullable DisplayWindow window;
    private volatile @Nullable Typeface typeface;
    private volatile long openedAt;
    private long nextFrameAt;

    /** A worker may still be about to open a window when the VM ends, and that window would keep the JVM alive. */
    private boolean hasEnded;

    /** Null unless a window is open. */
    public @Nullable Canvas canvas() {
        return canvas;
    }

    /** Takes the place of any open window. If it cannot, it says why on standard error. */
    public synchronized boolean open(Host host, int width, int height, String title) {
        closeWindow();
        if (hasEnded) {
            return false;
        }
        try {
            Canvas fresh = new Canvas(width, height);
            if (!isOffScreen(host)) {
                window =
                        Desktop.IS_X11 && host.env("DISPLAY") == null ? null : DisplayWindow.open(width, height, title);
                if (window == null) {
                    return refuse(host, NO_DISPLAY);
                }
            }
            openedAt = host.nanoTime();
            nextFrameAt = openedAt;
            canvas = fresh;
            return true;
        } catch (LinkageError e) {
            return refuse(host, "this Java cannot draw: " + Bytes.fromPlatform(String.valueOf(e.getMessage())));
        }
    }

    private static boolean refuse(Host host, String reason) {
        host.console().err("gfx_open: " + reason + "\n");
        return false;
    }

    /** The second switch is the one that scripts written for the C implementation set. */
    private static boolean isOffScreen(Host host) {
        String own = host.env("EIGS_GFX_OFFSCREEN");
        String driver = host.env("SDL_VIDEODRIVER");
        return (own != null && !own.isEmpty() && !own.equals("0"))
                || "dummy".equals(driver)
                || "offscreen".equals(driver);
    }

    public synchronized void setTitle(String title) {
        DisplayWindow shown = window;
        if (shown != null) {
            shown.setTitle(title);
        }
    }

    /**
     * Shows the canvas, and returns the nanoseconds to wait so that a window gets at most 60 pictures a second. After a late
     * picture the next may come sooner, so that the rate holds.
     */
    public synchronized long present(Host host) {
        DisplayWindow shown = window;
        Canvas drawn = canvas;
        if (shown == null || drawn == null) {
            return 0;
        }
        shown.show(drawn);
        long now = host.nanoTime();
        long wait = Math.max(nextFrameAt - now, -FRAME_NANOS);
        nextFrameAt = now + wait + FRAME_NANOS;
        return wait;
    }

    /** The next event, if there is one. The canvas changes its size when the script hears that the window has. */
    public @Nullable Event poll() {
        DisplayWindow shown = window;
        Canvas drawn = canvas;
        Event event = shown == null ? null : shown.events.poll();
        if (event != null && drawn != null && event.type().equals(Event.RESIZE)) {
            canvas = drawn.resized(event.number("w"), event.number("h"));
        }
        return event;
    }

    /** Gives the canvas and the window the size that they took in a recorded run. */
    public synchronized void resize(int width, int height) {
        DisplayWindow shown = window;
        Canvas drawn = canvas;
        if (drawn != null) {
            canvas = drawn.resized(width, height);
        }
        if (shown != null) {
            shown.resize(width, height);
        }
    }

    /** Whole milliseconds since the window was opened, or 0 with none. */
    public long ticks(long nanoTime) {
        return canvas == null ? 0 : (nanoTime - openedAt) / 1_000_000;
    }

    /** Null until {@link #loadTypeface}. */
    public @Nullable Typeface typeface() {
        return typeface;
    }

    public synchronized Typeface loadTypeface(Host host) {
        Typeface loaded = typeface;
        if (loaded == null) {
            loaded = Typefaces.choose(host);
            typeface = loaded;
        }
        return loaded;
    }

    @Override
    public synchronized void close() {
        hasEnded = true;
        closeWindow();
    }

    public synchronized void closeWindow() {
        DisplayWindow shown = window;
        window = null;
        canvas = null;
        if (shown != null) {
            shown.close();
        }
    }
}
