package org.eigenscript.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The application's functions, by the numbers that scripts hold. Those values have no counts, so nothing says when one
 * is unused; each name therefore keeps its number, and the table grows only with the names.
 */
final class Definitions {
    record Entry(String name, HostFunction code) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    synchronized int define(String name, HostFunction code) {
        int number = numbers.computeIfAbsent(name, _ -> entries.size());
        if (number == entries.size()) {
            entries.add(new Entry(name, code));
        } else {
            entries.set(number, new Entry(name, code));
        }
        return number;
    }

    synchronized Entry get(int number) {
        return entries.get(number);
    }
}
