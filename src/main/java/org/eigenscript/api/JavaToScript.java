package org.eigenscript.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * Java values on their way into a script. They are checked and copied on the application's thread, so that none of its
 * collections' code runs inside the VM, and are built in the script heap later. Cycles and sharing are kept, at any depth.
 */
final class JavaToScript {
    /** A list, a dict or a buffer. */
    private static final class Node {
        final int index;
        final Object source;

        /** Each is null, a {@code Double}, a {@code Boolean}, a byte string, a {@link ScriptFunction} or a node. */
        @Nullable
        Object[] items = {};

        String @Nullable [] keys;
        double @Nullable [] numbers;

        Node(int index, Object source) {
            this.index = index;
            this.source = source;
        }
    }

    private final EigenScript owner;
    private final List<Node> nodes = new ArrayList<>();
    private final @Nullable Object[] roots;
    private @Nullable IdentityHashMap<Object, Node> seen;

    /** Throws {@link IllegalArgumentException} if a value does not convert. */
    JavaToScript(EigenScript owner, @Nullable Object[] values) {
        this.owner = owner;
        roots = pack(values);
        for (int i = 0; i < nodes.size(); i++) {
            fill(nodes.get(i));
        }
    }

    static JavaToScript of(EigenScript owner, @Nullable Object value) {
        return new JavaToScript(owner, new @Nullable Object[] {value});
    }

    private @Nullable Object[] pack(@Nullable Object[] values) {
        @Nullable Object[] packed = new Object[values.length];
        for (int i = 0; i < packed.length; i++) {
            packed[i] = pack(values[i]);
        }
        return packed;
    }

    private @Nullable Object pack(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Number number -> exact(number);
            case Boolean truth -> truth;
            case CharSequence _, Character _ -> Bytes.fromPlatform(value.toString());
            case byte[] bytes -> Bytes.decode(bytes);
            case Collection<?> _, Map<?, ?> _, Object[] _, double[] _ -> node(value);
            case ScriptFunction function -> {
                if (function.owner != owner) {
                    throw new IllegalArgumentException(function + " belongs to another VM");
                }
                yield function;
            }
            case HostFunction _ ->
                throw new IllegalArgumentException("a HostFunction is not a value; give it a name with define");
            default ->
                throw new IllegalArgumentException(
                        "a script has no value for " + value.getClass().getTypeName());
        };
    }

    /** An integer that would be rounded is refused, since it is probably an id. */
    private static double exact(Number number) {
        double value = checked(number.doubleValue());
        boolean mayRound = number instanceof Long || number instanceof AtomicLong || number instanceof BigInteger;
        if (mayRound
                && Math.abs(value) >= 0x1p53
                && new BigDecimal(value).compareTo(new BigDecimal(number.toString())) != 0) {
            throw new IllegalArgumentException(number + " has too many digits for a script's number");
        }
        return value;
    }

    private static double checked(double number) {
        if (Double.isNaN(number) || Math.abs(number) > Value.CEILING) {
            throw new IllegalArgumentException("a script's numbers are finite, up to 1e308 (got " + number + ")");
        }
        return number;
    }

    private Node node(Object container) {
        if (seen == null) {
            seen = new IdentityHashMap<>();
        }
        Node node = seen.get(container);
        if (node == null) {
            node = new Node(nodes.size(), container);
            seen.put(container, node);
            nodes.add(node);
        }
        return node;
    }

    private void fill(Node node) {
        if (node.source instanceof double[] numbers) {
            // The copy is what is checked: a NaN that slipped in later would be read as a pointer.
            double[] copy = numbers.clone();
            for (double number : copy) {
                checked(number);
            }
            node.numbers = copy;
        } else if (node.source instanceof Map<?, ?> map) {
            List<String> keys = new ArrayList<>();
            List<@Nullable Object> values = new ArrayList<>();
            map.forEach((key, value) -> {
                if (!(key instanceof CharSequence text)) {
                    throw new IllegalArgumentException("the keys of a script's dict are strings (got " + key + ")");
                }
                keys.add(Bytes.fromPlatform(text.toString()));
                values.add(value);
            });
            node.keys = keys.toArray(new String[0]);
            node.items = pack(values.toArray());
        } else {
            node.items = pack(node.source instanceof Collection<?> items ? items.toArray() : (Object[]) node.source);
        }
    }

    /** Builds a new copy of each value, held. */
    long[] build(VmThread thread, FunctionHandles pins) {
        Heap heap = thread.heap();
        long[] built = new long[nodes.size()];
        for (Node node : nodes) {
            built[node.index] = thread.hold(empty(heap, node));
        }
        for (Node node : nodes) {
            long container = built[node.index];
            for (int i = 0; i < node.items.length; i++) {
                if (node.keys == null) {
                    Lists.add(heap, container, owned(thread, pins, node.items[i], built));
                } else if (node.keys.length <= Dicts.MAX_RECORD_KEYS) {
                    long key = thread.hold(Strings.intern(heap, node.keys[i]));
                    Dicts.putField(heap, container, key, owned(thread, pins, node.items[i], built));
                } else {
                    long key = thread.hold(Strings.of(heap, node.keys[i]));
                    Dicts.put(heap, container, key, owned(thread, pins, node.items[i], built));
                }
            }
        }
        long[] values = new long[roots.length];
        Arrays.setAll(values, i -> thread.hold(owned(thread, pins, roots[i], built)));
        return values;
    }

    private static long empty(Heap heap, Node node) {
        if (node.numbers == null) {
            return node.keys == null ? Lists.create(heap, node.items.length) : Dicts.create(heap, node.items.length);
        }
        long buffer = Buffers.create(heap, node.numbers.length);
        for (int i = 0; i < node.numbers.length; i++) {
            Buffers.set(buffer, i, node.numbers[i]);
        }
        return buffer;
    }

    private static long owned(VmThread thread, FunctionHandles pins, @Nullable Object item, long[] built) {
        Heap heap = thread.heap();
        return switch (item) {
            case Double number -> Value.of(number.doubleValue());
            case Boolean truth -> Value.of(truth.booleanValue());
            case String text -> Strings.of(heap, text);
            case Node node -> heap.retain(built[node.index]);
            case ScriptFunction function -> heap.retain(pins.hold(thread, function));
            case null, default -> Value.NULL;
        };
    }
}
