package org.eigenscript.api;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.script.AbstractScriptEngine;
import javax.script.Bindings;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.Invocable;
import javax.script.ScriptContext;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Language;
import org.jspecify.annotations.Nullable;

/**
 * The {@code javax.script} engine. Its own bindings are the globals of one VM. Any others hold their variables
 * themselves, and are lent to a second VM for each run, so that making bindings stays cheap.
 */
final class Engine extends AbstractScriptEngine implements Compilable, Invocable, AutoCloseable {
    private final ScriptEngineFactory factory;
    private final Settings settings;
    private final EigenScript home;
    private final Globals globals;
    private final ReentrantLock turn = new ReentrantLock();

    /** The context of the latest run, whose streams the VMs use. */
    private volatile ScriptContext active;

    private volatile @Nullable EigenScript borrower;
    private boolean isClosed;

    Engine(ScriptEngineFactory factory, Settings given) {
        this.factory = factory;
        active = context;
        // A VM's thread holds its streams, which must not keep a forgotten engine, and so the VM, alive.
        WeakReference<Engine> self = new WeakReference<>(this);
        settings = given.withStreams(
                new ContextStreams.Input(stream(self, ScriptContext::getReader)),
                new ContextStreams.Output(stream(self, ScriptContext::getWriter)),
                new ContextStreams.Output(stream(self, ScriptContext::getErrorWriter)));
        home = new EigenScript(settings);
        globals = new Globals(home);
        context.setBindings(globals, ScriptContext.ENGINE_SCOPE);
    }

    private static <T> Supplier<@Nullable T> stream(WeakReference<Engine> self, Function<ScriptContext, T> part) {
        return () -> {
            Engine engine = self.get();
            return engine == null ? null : part.apply(engine.active);
        };
    }

    @Override
    public ScriptEngineFactory getFactory() {
        return factory;
    }

    @Override
    public Bindings createBindings() {
        return new SimpleBindings();
    }

    @Override
    public @Nullable Object eval(String script, ScriptContext in) throws ScriptException {
        Objects.requireNonNull(script);
        String name = fileName(in);
        return run(in, vm -> vm.eval(script, name));
    }

    @Override
    public @Nullable Object eval(Reader reader, ScriptContext in) throws ScriptException {
        return eval(read(reader), in);
    }

    @Override
    public CompiledScript compile(String script) throws ScriptException {
        String name = fileName(context);
        Map<EigenScript, ScriptFunction> compiled = new ConcurrentHashMap<>();
        EigenScript caller = callingVm();
        try {
            // This copy only finds the errors: which globals its functions may assign depends on the bindings of a run.
            (caller == null ? home : caller).compile(script, name).close();
        } catch (EigenScriptException e) {
            throw translated(e);
        }
        return new CompiledScript() {
            @Override
            public @Nullable Object eval(ScriptContext in) throws ScriptException {
                return run(
                        in,
                        vm -> compiled.computeIfAbsent(vm, _ -> vm.compile(script, name))
                                .call());
            }

            @Override
            public ScriptEngine getEngine() {
                return Engine.this;
            }
        };
    }

    @Override
    public CompiledScript compile(Reader reader) throws ScriptException {
        return compile(read(reader));
    }

    @Override
    public @Nullable Object invokeFunction(String name, @Nullable Object... arguments)
            throws ScriptException, NoSuchMethodException {
        Objects.requireNonNull(name);
        boolean[] isMissing = {false};
        Object result = run(context, vm -> {
            isMissing[0] = !hasFunction(vm, name);
            if (isMissing[0]) {
                return null;
            }
            try (ScriptFunction function = vm.function(name)) {
                return function.call(orNone(arguments));
            }
        });
        if (isMissing[0]) {
            throw new NoSuchMethodException(name);
        }
        return result;
    }

    private static boolean hasFunction(EigenScript vm, String name) {
        return Language.isName(name) && vm.run(thread -> Value.isCallable(vm.machine.embedding.global(thread, name)));
    }

    private static @Nullable Object[] orNone(@Nullable Object @Nullable [] arguments) {
        return arguments == null ? new Object[0] : arguments;
    }

    /** The object is a dict of functions, such as a module. As in a script, the function is not handed the dict. */
    @Override
    public @Nullable Object invokeMethod(@Nullable Object object, String name, @Nullable Object... arguments)
            throws ScriptException, NoSuchMethodException {
        if (!(members(object).get(Objects.requireNonNull(name)) instanceof ScriptFunction function)) {
            throw new NoSuchMethodException(name);
        }
        return run(context, _ -> function.call(orNone(arguments)));
    }

    private static Map<?, ?> members(@Nullable Object object) {
        if (!(object instanceof Map<?, ?> members)) {
            throw new IllegalArgumentException("not a script's dict: " + object);
        }
        return members;
    }

    @Override
    public <T> @Nullable T getInterface(@Nullable Class<T> type) {
        return Interfaces.implement(type, this::hasFunction, this::invokeFunction);
    }

    private boolean hasFunction(String name) {
        try {
            return Objects.equals(run(context, vm -> hasFunction(vm, name)), true);
        } catch (ScriptException e) {
            return false;
        }
    }

    @Override
    public <T> @Nullable T getInterface(@Nullable Object object, @Nullable Class<T> type) {
        Map<?, ?> members = members(object);
        return Interfaces.implement(
                type,
                name -> members.get(name) instanceof ScriptFunction,
                (name, arguments) -> invokeMethod(members, name, arguments));
    }

    /** The VM whose script has called the code that is now running, if it is one of this engine's. */
    private @Nullable EigenScript callingVm() {
        EigenScript second = borrower;
        return home.machine.isCallingOut() ? home : second != null && second.machine.isCallingOut() ? second : null;
    }

    private @Nullable Object run(ScriptContext in, Function<EigenScript, @Nullable Object> work)
            throws ScriptException {
        Objects.requireNonNull(in);
        try {
            // A host function that calls back joins the run that called it, whose thread holds the turn.
            EigenScript caller = callingVm();
            if (caller != null) {
                return work.apply(caller);
            }
            turn.lockInterruptibly();
            try {
                active = in;
                return runInTurn(in, work);
            } finally {
                turn.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw translated(VmAccess.interrupted());
        } catch (EigenScriptException e) {
            throw translated(e);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object runInTurn(ScriptContext in, Function<EigenScript, @Nullable Object> work) {
        Bindings own = in.getBindings(ScriptContext.ENGINE_SCOPE);
        Bindings shared = in.getBindings(ScriptContext.GLOBAL_SCOPE);
        Map<String, @Nullable Object> outside = shared == null ? new HashMap<>() : new LinkedHashMap<>(shared);
        if (own != globals) {
            outside.putAll(own);
            EigenScript vm = borrower();
            TemporaryGlobals globals = new TemporaryGlobals(vm, outside);
            globals.installAlone();
            return thenSettle(() -> work.apply(vm), () -> own.putAll(globals.changes()));
        }
        TemporaryGlobals globals = new TemporaryGlobals(home, outside);
        if (globals.isEmpty()) {
            return work.apply(home);
        }
        globals.installMissing();
        return thenSettle(() -> work.apply(home), globals::withdraw);
    }

    /** The bindings are settled after a failure too, and on an interrupted thread. */
    private static @Nullable Object thenSettle(Supplier<@Nullable Object> work, Runnable settle) {
        Object result;
        try {
            result = work.get();
        } catch (RuntimeException failure) {
            boolean wasInterrupted = Thread.interrupted();
            try {
                settle.run();
            } catch (RuntimeException second) {
                failure.addSuppressed(second);
            }
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
            throw failure;
        }
        settle.run();
        return result;
    }

    private synchronized EigenScript borrower() {
        if (isClosed) {
            throw new IllegalStateException("the engine is closed");
        }
        EigenScript vm = borrower;
        if (vm == null) {
            vm = new EigenScript(settings);
            borrower = vm;
        }
        return vm;
    }

    private static String fileName(ScriptContext in) {
        return in.getAttribute(ScriptEngine.FILENAME) instanceof String name ? name : EigenScript.UNNAMED;
    }

    private static String read(Reader reader) throws ScriptException {
        StringWriter text = new StringWriter();
        try {
            reader.transferTo(text);
        } catch (IOException e) {
            throw new ScriptException(e);
        }
        return text.toString();
    }

    private static ScriptException translated(EigenScriptException error) {
        ScriptException translated = error.scriptTrace().isEmpty()
                ? new ScriptException(error.getMessage())
                : new ScriptException(
                        error.getMessage(), error.scriptTrace().getFirst().file(), error.line());
        translated.initCause(error);
        return translated;
    }

    @Override
    public void close() {
        if (callingVm() != null) {
            throw new IllegalStateException("an engine cannot be closed from inside one of its own functions");
        }
        synchronized (this) {
            isClosed = true;
        }
        EigenScript second = borrower;
        try (home) {
            if (second != null) {
                second.close();
            }
        }
    }
}
