package org.eigenscript.gfx;

import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.LinkedBlockingQueue;
import org.eigenscript.platform.desktop.Desktop;
import org.jspecify.annotations.Nullable;

/** Turns a window's events into a script's, which wait here. Only {@link #poll} is for other threads than the toolkit's. */
final class Events {
    /** A script that never polls must not fill the memory. Later events are dropped. */
    private static final int MOST_WAITING = 65_535;

    /** On X11, Java gives the numbers 4 and 5 to the sideways wheel, and the next ones to the further buttons. */
    private static final int WHEEL_LEFT = 4;

    private static final int WHEEL_RIGHT = 5;

    private final Queue<Event> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
    private final Set<Key> held = new LinkedHashSet<>();

    @Nullable
    Event poll() {
        return waiting.poll();
    }

    void quit() {
        waiting.offer(new Event("quit", null));
    }

    void resize(int width, int height) {
        waiting.offer(new Event(Event.RESIZE, null).with("w", width).with("h", height));
    }

    /** Keys that are released in another window would otherwise seem held for good. */
    void releaseKeys() {
        held.forEach(key -> addKey("keyup", key, 0));
        held.clear();
    }

    void key(KeyEvent event) {
        if (event.getID() == KeyEvent.KEY_PRESSED) {
            held.add(Key.of(event));
            addKey("keydown", Key.of(event), event.getModifiersEx());
        } else if (event.getID() == KeyEvent.KEY_RELEASED && held.remove(Key.of(event))) {
            addKey("keyup", Key.of(event), event.getModifiersEx());
        }
    }

    void mouse(MouseEvent event) {
        int id = event.getID();
        int button = event.getButton();
        boolean isShifted = Desktop.IS_X11 && button >= WHEEL_LEFT;
        if (event instanceof MouseWheelEvent turn) {
            if (turn.getWheelRotation() != 0) {
                wheel(event, 0, -turn.getWheelRotation());
            }
        } else if (id == MouseEvent.MOUSE_MOVED || id == MouseEvent.MOUSE_DRAGGED) {
            pointer(new Event("mousemove", null), event);
        } else if (isShifted && button <= WHEEL_RIGHT) {
            if (id == MouseEvent.MOUSE_PRESSED) {
                wheel(event, button == WHEEL_LEFT ? -1 : 1, 0);
            }
        } else if (id == MouseEvent.MOUSE_PRESSED || id == MouseEvent.MOUSE_RELEASED) {
            String type = id == MouseEvent.MOUSE_PRESSED ? "mousedown" : "mouseup";
            pointer(new Event(type, null).with("button", isShifted ? button - 2 : button), event);
        }
    }

    private void addKey(String type, Key key, int modifiers) {
        add(new Event(type, key.name()).with("scancode", key.scancode()), modifiers);
    }

    private void pointer(Event event, MouseEvent at) {
        add(event.with("x", at.getX()).with("y", at.getY()), at.getModifiersEx());
    }

    private void wheel(MouseEvent at, int x, int y) {
        add(
                new Event("wheel", null)
                        .with("x", x)
                        .with("y", y)
                        .with("mx", at.getX())
                        .with("my", at.getY()),
                at.getModifiersEx());
    }

    private void add(Event event, int modifiers) {
        waiting.offer(event.with("shift", Integer.bitCount(modifiers & InputEvent.SHIFT_DOWN_MASK))
                .with("ctrl", Integer.bitCount(modifiers & InputEvent.CTRL_DOWN_MASK))
                .with("alt", Integer.bitCount(modifiers & InputEvent.ALT_DOWN_MASK)));
    }
}
