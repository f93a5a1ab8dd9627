package org.eigenscript.builtins.sql;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Pause;
import org.eigenscript.sql.Databases;
import org.eigenscript.sql.SqlFailure;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * One call's use of a database, with failures turned into a script's errors.
 *
 * @param name what the script called
 */
record SqlCall(Caller caller, String name) {
    static final String URL_VARIABLE = "DATABASE_URL";

    /** It touches no heap value, since other threads and handlers run meanwhile. */
    @FunctionalInterface
    interface Wait<T> {
        T run(Pause pause) throws SqlFailure;
    }

    Databases databases() {
        return caller.state(Databases.class, Databases::new);
    }

    /** Empty if the variable is not set. */
    String defaultUrl() {
        String url = caller.host().env(URL_VARIABLE);
        return url == null ? "" : url.strip();
    }

    <T> T waiting(Wait<T> wait) {
        try {
            return attempt(wait);
        } catch (SqlFailure e) {
            throw new ScriptError(e.kind(), name + ": " + e.getMessage());
        }
    }

    <T> T attempt(Wait<T> wait) throws SqlFailure {
        try (Pause pause = caller.pauses().pause()) {
            pause.letOthersRun();
            return wait.run(pause);
        }
    }

    String text(long sql) {
        if (!Value.isString(sql)) {
            throw ScriptError.type(name + ": the statement must be a string (got " + Value.typeName(sql) + ")");
        }
        return Strings.text(sql);
    }

    /** The items of a list from an index on. */
    List<@Nullable Object> parameters(long list, int from) {
        List<@Nullable Object> parameters = new ArrayList<>();
        for (int i = from; i < Lists.size(list); i++) {
            parameters.add(parameter(Lists.get(list, i), i - from + 1));
        }
        return parameters;
    }

    private @Nullable Object parameter(long value, int number) {
        if (value == Value.NULL) {
            return null;
        }
        if (Value.isBool(value)) {
            return value == Value.TRUE;
        }
        if (Value.isString(value)) {
            return Strings.text(value);
        }
        if (!Value.isNumber(value)) {
            throw ScriptError.type(name + ": parameter $" + number
                    + " is not a string or number, nor a bool or null (got " + Value.typeName(value) + ")");
        }
        double real = Value.number(value);
        return real == Math.rint(real) && Math.abs(real) < 0x1p63 ? (Object) (long) real : (Object) real;
    }
}
