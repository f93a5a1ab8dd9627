package org.eigenscript.tools.debug.front;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Set;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/** Leads {@code /dev/stdout} and its kin to a program's console. The process's own streams carry the protocol. */
final class StandardPaths implements InvocationHandler {
    private static final Set<String> INPUT = Set.of("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0");
    private static final Set<String> OUTPUT = Set.of("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1");
    private static final Set<String> ERRORS = Set.of("/dev/stderr", "/dev/fd/2", "/proc/self/fd/2");

    private final Host real;

    private StandardPaths(Host real) {
        this.real = real;
    }

    static Host around(Host real) {
        return (Host) Proxy.newProxyInstance(
                Host.class.getClassLoader(), new Class<?>[] {Host.class}, new StandardPaths(real));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (arguments != null && arguments[0] instanceof String path) {
            boolean writes = OUTPUT.contains(path) || ERRORS.contains(path);
            String name = method.getName();
            if (writes && (name.equals("writeFile") || name.equals("replaceFile"))) {
                output(path).write((byte[]) arguments[1]);
                return null;
            }
            if (writes && name.equals("openOutput")) {
                return output(path);
            }
            if (INPUT.contains(path) && (name.equals("readFile") || name.equals("openInput"))) {
                byte[] rest = Bytes.encode(real.console().readAll());
                return name.equals("readFile") ? rest : new ByteArrayInputStream(rest);
            }
        }
        try {
            Object result = method.invoke(real, arguments);
            return result instanceof Host forked ? around(forked) : result;
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private OutputStream output(String path) {
        return new OutputStream() {
            @Override
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                String text = Bytes.decode(Arrays.copyOfRange(bytes, offset, offset + length));
                if (ERRORS.contains(path)) {
                    real.console().err(text);
                } else {
                    real.console().out(text);
                    real.console().flush();
                }
            }
        };
    }
}
