package org.eigenscript.compiler;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A set of names in the order of their arrival. Each function needs a dozen sets, nearly all tiny, and hash sets of them
 * were the largest cost of compiling short texts; so this one is an array until it has grown.
 */
final class NameSet extends AbstractSet<String> {
    private static final int MAX_SCANNED = 12;

    private final List<String> names = new ArrayList<>(0);
    private @Nullable Set<String> index;

    NameSet() {}

    NameSet(Set<String> initial) {
        addAll(initial);
    }

    @Override
    public int size() {
        return names.size();
    }

    @Override
    public boolean contains(@Nullable Object name) {
        return index == null ? names.contains(name) : index.contains(name);
    }

    @Override
    public boolean add(String name) {
        if (contains(name)) {
            return false;
        }
        names.add(name);
        if (index != null) {
            index.add(name);
        } else if (names.size() > MAX_SCANNED) {
            index = new HashSet<>(names);
        }
        return true;
    }

    @Override
    public boolean addAll(Collection<? extends String> others) {
        return !others.isEmpty() && super.addAll(others);
    }

    @Override
    public boolean remove(@Nullable Object name) {
        return (index == null || index.remove(name)) && names.remove(name);
    }

    @Override
    public boolean removeAll(Collection<?> others) {
        boolean changed = false;
        for (Object name : others) {
            changed |= remove(name);
        }
        return changed;
    }

    /** It cannot remove. */
    @Override
    public Iterator<String> iterator() {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < names.size();
            }

            @Override
            public String next() {
                return names.get(next++);
            }
        };
    }
}
