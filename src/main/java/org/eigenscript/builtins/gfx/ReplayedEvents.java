package org.eigenscript.builtins.gfx;

import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.gfx.Canvas;
import org.eigenscript.gfx.Event;
import org.eigenscript.gfx.Screen;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;

/** Does to a replay's window what an event did to the recorded run's. */
public final class ReplayedEvents {
    private ReplayedEvents() {}

    /** The event is whatever the tape has as a result of {@code gfx_poll}. */
    public static void apply(Caller caller, long event) {
        if (!Value.isDict(event)) {
            return;
        }
        long type = Dicts.get(caller.heap(), event, "type");
        long width = Dicts.get(caller.heap(), event, "w");
        long height = Dicts.get(caller.heap(), event, "h");
        if (Value.isString(type)
                && Strings.text(type).equals(Event.RESIZE)
                && Value.isNumber(width)
                && Value.isNumber(height)) {
            int columns = Canvas.side((int) Value.number(width));
            int rows = Canvas.side((int) Value.number(height));
            Screen screen = WindowBuiltins.screen(caller);
            Blocking.onOthers(caller, _ -> {
                screen.resize(columns, rows);
                return screen;
            });
        }
    }
}
