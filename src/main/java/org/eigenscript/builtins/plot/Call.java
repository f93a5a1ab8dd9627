package org.eigenscript.builtins.plot;

import java.util.List;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.NearNames;
import org.eigenscript.vm.library.Caller;

/** One call of a function of the module, which its errors name. */
record Call(Caller caller, String function) {
    Heap heap() {
        return caller.heap();
    }

    ScriptError wrongValue(String text) {
        return ScriptError.value(function + ": " + text);
    }

    ScriptError wrongType(String subject, String needed, long got) {
        return ScriptError.type(
                function + ": " + subject + " must be " + needed + " (got " + Value.typeName(got) + ")");
    }

    ScriptError overLimit(String text) {
        return ScriptError.limit(function + ": " + text);
    }

    /** The error for a name that is none of those known. */
    ScriptError unknown(String what, String name, List<String> known) {
        String near = NearNames.closest(name, known);
        String hint = near != null
                ? "did you mean '" + near + "'?"
                : "it has "
                        + (known.isEmpty() ? "none" : String.join(", ", known.subList(0, Math.min(known.size(), 30))));
        return wrongValue("there is no " + what + " '" + name + "'; " + hint);
    }
}
