package org.eigenscript.api;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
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

    /** Java makes these anew at each asking, which takes far longer than calling them. */
    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> record) {
            List<Method> accessors = Arrays.stream(record.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            accessors.forEach(Method::trySetAccessible);
            return accessors;
        }
    };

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
            case char[] letters -> Bytes.fromPlatform(new String(letters));
            case Enum<?> constant -> Bytes.fromPlatform(constant.name());
            case Collection<?> _, Map<?, ?> _, Object[] _, Record _, boolean[] _ -> node(value);
            case double[] _, float[] _, long[] _, int[] _, short[] _ -> node(value);
            case TemporalAccessor _, TemporalAmount _, ZoneId _ -> time(value);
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

    /** Moments and lengths of time are seconds, as the clocks and {@code datetime} have them. The rest is ISO 8601 text. */
    private static Object time(Object value) {
        return switch (value) {
            case Instant moment -> seconds(moment.getEpochSecond(), moment.getNano());
            case Duration length -> seconds(length.getSeconds(), length.getNano());
            // Their toString leaves out seconds that are zero.
            case LocalTime time -> DateTimeFormatter.ISO_TIME.format(time);
            case OffsetTime time -> DateTimeFormatter.ISO_TIME.format(time);
            case LocalDateTime time -> DateTimeFormatter.ISO_DATE_TIME.format(time);
            case OffsetDateTime time -> DateTimeFormatter.ISO_DATE_TIME.format(time);
            case ZonedDateTime time -> DateTimeFormatter.ISO_DATE_TIME.format(time);
            default -> Bytes.fromPlatform(value.toString());
        };
    }

    private static double seconds(long whole, int nanos) {
        return BigDecimal.valueOf(whole).add(BigDecimal.valueOf(nanos, 9)).doubleValue();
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
        switch (node.source) {
            case Map<?, ?> map -> fillDict(node, map);
            case Collection<?> items -> node.items = pack(items.toArray());
            case Object[] items -> node.items = pack(items);
            case Record record -> fillDict(node, components(record));
            case boolean[] truths ->
                node.items = IntStream.range(0, truths.length)
                        .mapToObj(i -> truths[i])
                        .toArray();
            default -> {
                // The copy is what is checked: a NaN that slipped in later would be read as a pointer.
                double[] copy = copyOfNumbers(node.source);
                for (double number : copy) {
                    checked(number);
                }
                node.numbers = copy;
            }
        }
    }

    private static double[] copyOfNumbers(Object array) {
        if (array instanceof double[] numbers) {
            return numbers.clone();
        }
        double[] copy = new double[Array.getLength(array)];
        Arrays.setAll(
                copy,
                switch (array) {
                    case float[] numbers -> i -> numbers[i];
                    case long[] numbers -> i -> exact(numbers[i]);
                    case int[] numbers -> i -> numbers[i];
                    default -> i -> ((short[]) array)[i];
                });
        return copy;
    }

    private void fillDict(Node node, Map<?, ?> map) {
        List<String> keys = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        map.forEach((key, value) -> {
            if (!(key instanceof CharSequence || key instanceof Enum<?>)) {
                throw new IllegalArgumentException("the keys of a script's dict are strings (got " + key + ")");
            }
            keys.add(Bytes.fromPlatform(key instanceof Enum<?> constant ? constant.name() : key.toString()));
            values.add(value);
        });
        node.keys = keys.toArray(new String[0]);
        node.items = pack(values.toArray());
    }

    private static Map<String, @Nullable Object> components(Record record) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (Method accessor : ACCESSORS.get(record.getClass())) {
            try {
                components.put(accessor.getName(), accessor.invoke(record));
            } catch (IllegalAccessException e) {
                throw new IllegalArgumentException(
                        "cannot read " + record.getClass().getTypeName() + "; its module must open its package", e);
            } catch (InvocationTargetException e) {
                throw new IllegalArgumentException(accessor + " has thrown " + e.getCause(), e);
            }
        }
        return components;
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
