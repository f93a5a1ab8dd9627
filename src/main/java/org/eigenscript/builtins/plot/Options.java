package org.eigenscript.builtins.plot;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.NumberText;
import org.eigenscript.plot.axis.Axis;
import org.eigenscript.vm.ops.ValueText;

/** The dict of options that a script gives. One that is null is left out. Values are borrowed, and text is a byte string. */
final class Options {
    private final Call call;
    private final Map<String, Long> given = new HashMap<>();

    /** The dict may be null. */
    Options(Call call, long dict, List<String> known) {
        this.call = call;
        if (dict != Value.NULL && !Value.isDict(dict)) {
            throw call.wrongType("the options", "a dict, or the name of a file", dict);
        }
        for (int position = 0; dict != Value.NULL && position < Dicts.end(dict); position++) {
            long key = Dicts.keyAt(dict, position);
            if (key == Value.UNBOUND) {
                continue;
            }
            if (!known.contains(Strings.text(key))) {
                throw unknown(Strings.text(key), Dicts.valueAt(dict, position), known);
            }
            given.put(Strings.text(key), Dicts.valueAt(dict, position));
        }
    }

    private ScriptError unknown(String name, long value, List<String> known) {
        if (Samples.isSequence(value) && Samples.length(value) > 2 && known.containsAll(List.of("y", "file"))) {
            return call.wrongValue(
                    "there is no option '" + name + "'; series and options each need a dict of their own");
        }
        return call.unknown("option", name, known);
    }

    long get(String name) {
        return given.getOrDefault(name, Value.NULL);
    }

    boolean has(String name) {
        return get(name) != Value.NULL;
    }

    private ScriptError wrongType(String name, String needed) {
        return call.wrongType("option '" + name + "'", needed, get(name));
    }

    /** Empty if it is left out. */
    String text(String name) {
        if (has(name) && !Value.isString(get(name))) {
            throw wrongType(name, "a string");
        }
        return has(name) ? Strings.text(get(name)) : "";
    }

    /** The name of a column; empty if it is left out. */
    String column(String name) {
        if (has(name) && !Value.isString(get(name))) {
            throw wrongType(name, "the name of a column");
        }
        return text(name);
    }

    /** One name, or a list of them. A number stands for its text. */
    List<String> names(String name) {
        long value = get(name);
        if (!Value.isList(value)) {
            if (has(name) && !Value.isString(value)) {
                throw wrongType(name, "a name or a list of names");
            }
            return has(name) ? List.of(Strings.text(value)) : List.of();
        }
        List<String> names = new ArrayList<>();
        for (int i = 0; i < Lists.size(value); i++) {
            call.heap().checkStop(i);
            long item = Lists.get(value, i);
            if (!Value.isString(item) && !Value.isNumber(item)) {
                throw call.wrongType("item " + i + " of option '" + name + "'", "a name", item);
            }
            names.add(ValueText.of(call.caller(), item));
        }
        return names;
    }

    double number(String name, double least, double most, double fallback) {
        if (!has(name)) {
            return fallback;
        }
        if (!Value.isDouble(get(name))) {
            throw wrongType(name, "a number");
        }
        double number = Value.number(get(name));
        if (number < least || number > most) {
            throw call.wrongValue("option '" + name + "' must be from " + NumberText.of(least) + " to "
                    + NumberText.of(most) + " (got " + NumberText.inMessage(number) + ")");
        }
        return number;
    }

    int count(String name, int least, int most, int fallback) {
        double number = number(name, least, most, fallback);
        if (number != Math.rint(number)) {
            throw call.wrongValue("option '" + name + "' must be a whole number (got " + NumberText.of(number) + ")");
        }
        return (int) number;
    }

    /** What the options whose names start with a letter say of an axis. */
    Axis axis(String letter) {
        String log = letter + "log";
        if (has(log) && !Value.isNumber(get(log))) {
            throw wrongType(log, "true or false");
        }
        boolean isLog = has(log) && Value.number(get(log)) != 0;
        String lim = letter + "lim";
        double min = limit(lim, 0);
        double max = limit(lim, 1);
        if (min >= max) {
            throw call.wrongValue("option '" + lim + "' must be [low, high], with low below high");
        }
        if (isLog && (min <= 0 || max <= 0)) {
            throw call.wrongValue("option '" + lim + "' must be above 0 on a log axis");
        }
        return new Axis(Bytes.toPlatform(text(letter + "label")), isLog, min, max);
    }

    private double limit(String name, int end) {
        if (!has(name)) {
            return Double.NaN;
        }
        if (!Value.isList(get(name)) || Lists.size(get(name)) != 2) {
            throw wrongType(name, "a list of two, [low, high]");
        }
        long limit = Lists.get(get(name), end);
        if (limit != Value.NULL && !Value.isNumber(limit)) {
            throw call.wrongType("each end of option '" + name + "'", "a number or null", limit);
        }
        return limit == Value.NULL ? Double.NaN : Value.number(limit);
    }
}
