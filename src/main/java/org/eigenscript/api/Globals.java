package org.eigenscript.api;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.script.Bindings;
import org.eigenscript.syntax.Language;
import org.jspecify.annotations.Nullable;

/**
 * An engine's own bindings: a live view of a VM's globals. Frameworks bind loggers, file names and much else that no
 * script could use, so what does not convert is kept here, out of the script's sight.
 */
final class Globals extends AbstractMap<String, Object> implements Bindings {
    private final EigenScript vm;
    private final Map<String, @Nullable Object> hidden = Collections.synchronizedMap(new LinkedHashMap<>());

    Globals(EigenScript vm) {
        this.vm = vm;
    }

    private static String checked(@Nullable Object key) {
        String name = (String) Objects.requireNonNull(key);
        if (name.isEmpty()) {
            throw new IllegalArgumentException("a binding needs a name");
        }
        return name;
    }

    private boolean isAssigned(String name) {
        return Language.isName(name) && vm.run(thread -> vm.machine.embedding.isAssigned(thread, name));
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return hidden.containsKey(checked(key)) || isAssigned(checked(key));
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        String name = checked(key);
        return isAssigned(name) ? vm.get(name) : hidden.get(name);
    }

    @Override
    public @Nullable Object put(String name, @Nullable Object value) {
        Object earlier = get(name);
        TemporaryGlobals globals = new TemporaryGlobals(vm, Collections.singletonMap(name, value));
        if (globals.isEmpty()) {
            unbind(name);
            hidden.put(name, value);
        } else {
            globals.install();
            hidden.remove(name);
        }
        return earlier;
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        Object earlier = get(key);
        unbind(checked(key));
        hidden.remove(key);
        return earlier;
    }

    private void unbind(String name) {
        if (isAssigned(name)) {
            TemporaryGlobals.unbind(vm, List.of(name));
        }
    }

    private List<String> names() {
        List<String> names = new ArrayList<>(vm.run(_ -> vm.machine.embedding.assignedNames()));
        names.removeIf(TemporaryGlobals::isLoopCounter);
        synchronized (hidden) {
            hidden.keySet().stream()
                    .filter(name -> !names.contains(name))
                    .toList()
                    .forEach(names::add);
        }
        return names;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return names().size();
            }

            @Override
            public Iterator<Entry<String, Object>> iterator() {
                return new Entries(names().iterator());
            }
        };
    }

    private final class Entries implements Iterator<Entry<String, Object>> {
        private final Iterator<String> names;
        private String current = "";

        Entries(Iterator<String> names) {
            this.names = names;
        }

        @Override
        public boolean hasNext() {
            return names.hasNext();
        }

        @Override
        @SuppressWarnings("NullAway") // Bindings may hold null, although its type cannot say so.
        public Entry<String, Object> next() {
            current = names.next();
            return new SimpleEntry<>(current, get(current)) {
                @Override
                public Object setValue(Object value) {
                    put(getKey(), value);
                    return super.setValue(value);
                }
            };
        }

        @Override
        public void remove() {
            names.remove();
            Globals.this.remove(current);
        }
    }
}
