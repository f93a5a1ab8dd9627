package org.eigenscript.api;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import javax.script.ScriptException;
import org.jspecify.annotations.Nullable;

/** Implements a Java interface with the script functions that have the names of its methods. */
final class Interfaces {
    interface Invoker {
        @Nullable
        Object invoke(String name, @Nullable Object[] arguments) throws ScriptException, NoSuchMethodException;
    }

    private Interfaces() {}

    /** Null if an abstract method has no function. */
    static <T> @Nullable T implement(@Nullable Class<T> type, Predicate<String> exists, Invoker invoker) {
        if (type == null || !type.isInterface()) {
            throw new IllegalArgumentException("not an interface: " + type);
        }
        for (Method method : type.getMethods()) {
            if (Modifier.isAbstract(method.getModifiers()) && !isObjects(method) && !exists.test(method.getName())) {
                return null;
            }
        }
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return asObject(proxy, method, arguments, type);
            }
            if (method.isDefault()) {
                return InvocationHandler.invokeDefault(proxy, method, arguments);
            }
            try {
                Object result = invoker.invoke(method.getName(), arguments == null ? new Object[0] : arguments);
                return cast(result, method.getReturnType());
            } catch (ScriptException e) {
                // The interface may not declare it, and the cause is unchecked.
                throw Objects.requireNonNullElse(e.getCause(), e);
            }
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static boolean isObjects(Method method) {
        return Arrays.stream(Object.class.getMethods())
                .anyMatch(own -> own.getName().equals(method.getName())
                        && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
    }

    @SuppressWarnings("ReferenceEquality")
    private static Object asObject(Object proxy, Method method, Object[] arguments, Class<?> type) {
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            default -> "<script " + type.getName() + ">";
        };
    }

    /** Scripts have one kind of number, for which a bool can stand, and every value is true or false. */
    private static @Nullable Object cast(@Nullable Object value, Class<?> type) {
        if (type == boolean.class || type == Boolean.class) {
            return isTrue(value);
        }
        if (value instanceof Boolean truth && (type.isPrimitive() || Number.class.isAssignableFrom(type))) {
 return cast(truth ? 1.0 : 0.0, type);
 }
 if (type == void.class || !(value instanceof Double number)) {
            return type == void.class ? null : value;
        }
        if (type == float.class || type == Float.class) {
            return number.floatValue();
        }
        Number whole;
        if (type == int.class || type == Integer.class) {
            whole = number.intValue();
        } else if (type == long.class || type == Long.class) {
            whole = number.longValue();
        } else if (type == short.class || type == Short.class) {
            whole = number.shortValue();
        } else if (type == byte.class || type == Byte.class) {
            whole = number.byteValue();
        } else {
            return number;
        }
        if (whole.doubleValue() != number) {
            throw new ClassCastException(number + " does not fit " + type.getName());
        }
        return whole;
    }

    private static boolean isTrue(@Nullable Object value) {
        return switch (value) {
            case null -> false;
            case Boolean truth -> truth;
 case Double number -> number != 0;
            case String text -> !text.isEmpty();
            case Collection<?> items -> !items.isEmpty();
            case Map<?, ?> dict -> !dict.isEmpty();
            case double[] numbers -> numbers.length > 0;
            default -> true;
        };
    }
}
