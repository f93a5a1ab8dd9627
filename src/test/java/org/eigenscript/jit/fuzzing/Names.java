package org.eigenscript.jit.fuzzing;

import java.util.ArrayList;
import java.util.List;

/** The variables that generated code can use at one place, by what each holds until a mutation says otherwise. */
final class Names {
    final List<String> numbers = new ArrayList<>();
    final List<String> strings = new ArrayList<>();
    /** Lists of at least {@link Terms#ITEMS} numbers. */
    final List<String> lists = new ArrayList<>();

    final List<String> buffers = new ArrayList<>();
    /** Dicts with the numbers {@code x} and {@code y}, and anything in {@code link}. */
    final List<String> records = new ArrayList<>();
    /** Functions from a number to a number. */
    final List<String> functions = new ArrayList<>();
    /** Anything, cycles included, so these are never printed or compared in depth. */
    final List<String> mixed = new ArrayList<>();
    /** Small natural numbers that nothing else assigns. */
    final List<String> counters = new ArrayList<>();

    List<List<String>> assignable() {
        return List.of(numbers, strings, lists, buffers, records, functions, mixed);
    }

    List<String> all() {
        return assignable().stream().flatMap(List::stream).toList();
    }

    Names plus(Names more) {
        Names sum = new Names();
        for (Names part : List.of(this, more)) {
            for (int i = 0; i < sum.assignable().size(); i++) {
                sum.assignable().get(i).addAll(part.assignable().get(i));
            }
            sum.counters.addAll(part.counters);
        }
        return sum;
    }

    Names withCounter(String counter) {
        Names more = new Names();
        more.counters.add(counter);
        return plus(more);
    }
}
