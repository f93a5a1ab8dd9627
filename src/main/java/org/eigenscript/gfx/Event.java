package org.eigenscript.gfx;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that the user did, as a script sees it.
 *
 * @param key null unless it is about a key
 * @param numbers the other fields, in order
 */
public record Event(String type, @Nullable String key, Map<String, Integer> numbers) {
    public static final String RESIZE = "resize";

    Event(String type, @Nullable String key) {
        this(type, key, new LinkedHashMap<>());
    }

    Event with(String name, int number) {
        numbers.put(name, number);
        return this;
    }

    int number(String name) {
        return numbers.getOrDefault(name, 0);
    }
}
