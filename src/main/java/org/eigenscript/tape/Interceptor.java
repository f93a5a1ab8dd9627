package org.eigenscript.tape;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Stands in for an object with a wide interface, of which it changes a few methods. */
@FunctionalInterface
interface Interceptor {
    @Nullable
    Object intercept(Method method, Object[] arguments) throws Throwable;

    default <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, arguments) -> intercept(method, arguments == null ? new Object[0] : arguments)));
    }

    static @Nullable Object forward(Object real, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(real, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
