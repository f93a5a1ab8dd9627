package org.eigenscript.gfx;

import java.awt.AWTEvent;
import java.awt.EventQueue;
import java.awt.Toolkit;
import java.awt.event.KeyEvent;

/**
 * Hands a script's window its keys, ahead of Java's own idea of the focus. That is wrong, and drops every key, after a test tool
 * or a small window manager has given the focus straight to the X window. It would also keep Tab for itself.
 */
final class KeyRouter extends EventQueue {
    /** A component whose keys are a script's. */
    interface Target {
        Events events();
    }

    static {
        Toolkit.getDefaultToolkit().getSystemEventQueue().push(new KeyRouter());
    }

    private KeyRouter() {}

    /** Makes sure that the process has its one router. */
    static void install() {}

    @Override
    protected void dispatchEvent(AWTEvent event) {
        if (event instanceof KeyEvent key && key.getSource() instanceof Target target) {
            target.events().key(key);
        } else {
            super.dispatchEvent(event);
        }
    }
}
