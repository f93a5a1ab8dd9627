package org.eigenscript.syntax;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A set of names in the order of their arrival. Each function needs a dozen sets, nearly all tiny, and hash sets of them
 * would be the largest cost of compiling short texts; so this one is an array until it has grown.
 */
public final class NameSet extends AbstractSet<String> {
    private static final int MAX_SCANNED = 16;
    private static final int FIRST_CAPACITY = 6;
    private static final String[] NO_NAMES = {};

    private String[] names = NO_NAMES;
    private int size;

    /** One bit for each name's hash, which settles most misses without a scan. */
    private long filter;

    private @Nullable Set<String> index;

    public NameSet() {}

    public NameSet(Set<String> initial) {
        addAll(initial);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isEmpty() {
        return size == 0;
    }

    private static long bit(String name) {
        return 1L << name.hashCode();
    }

    @Override
    public boolean contains(@Nullable Object name) {
        return name instanceof String text
                && (filter & bit(text)) != 0
                && (index == null ? position(text) >= 0 : index.contains(text));
    }

    private int position(String name) {
        int hash = name.hashCode();
        for (int i = 0; i < size; i++) {
            if (names[i].hashCode() == hash && names[i].equals(name)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public boolean add(String name) {
        if (contains(name)) {
            return false;
        }
        if (size == names.length) {
            String[] grown = new String[Math.max(FIRST_CAPACITY, 3 * size)];
            System.arraycopy(names, 0, grown, 0, size);
            names = grown;
        }
        names[size++] = name;
        filter |= bit(name);
        if (index != null) {
            index.add(name);
        } else if (size > MAX_SCANNED) {
            index = new HashSet<>(Arrays.asList(names).subList(0, size));
        }
        return true;
    }

    @Override
    public boolean addAll(Collection<? extends String> others) {
        if (!(others instanceof NameSet set)) {
            return super.addAll(others);
        }
        int before = size;
        for (int i = 0; i < set.size; i++) {
            add(set.names[i]);
        }
        return size != before;
    }

    public void addAllExcept(NameSet others, NameSet excepted) {
        for (int i = 0; i < others.size; i++) {
            if (!excepted.contains(others.names[i])) {
                add(others.names[i]);
            }
        }
    }

    public void addAllExcept(NameSet others, String excepted) {
        for (int i = 0; i < others.size; i++) {
            if (!excepted.equals(others.names[i])) {
                add(others.names[i]);
            }
        }
    }

    public int countCommon(NameSet others) {
        int count = 0;
        for (int i = 0; i < size && (filter & others.filter) != 0; i++) {
            count += others.contains(names[i]) ? 1 : 0;
        }
        return count;
    }

    @Override
    public boolean remove(@Nullable Object name) {
        if (!(name instanceof String text && contains(text))) {
            return false;
        }
        int position = position(text);
        System.arraycopy(names, position + 1, names, position, --size - position);
        return index == null || index.remove(text);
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
                return next < size;
            }

            @Override
            public String next() {
                return names[next++];
            }
        };
    }
}
