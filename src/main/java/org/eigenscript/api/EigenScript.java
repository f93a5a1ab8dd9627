package org.eigenscript.api;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import javax.script.ScriptEngine;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Language;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.SandboxLimits;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * One EigenScript VM, with its own globals, heap and machine code. A process can hold many, and they share nothing.
 *
 * {@snippet :
 * try (EigenScript vm = EigenScript.create()) {
 *     vm.set("prices", List.of(3, 4.5));
 *     double total = (double) vm.eval("sum of prices");
 * }
 * }
 *
 * <p>Any thread may use a VM. Its calls run one at a time, on a thread that the VM owns; for parallel work, make several
 * VMs. A method that runs script code throws {@link EigenScriptException} if that fails. After {@link #close}, every
 * method but that and {@link #interrupt} throws {@link IllegalStateException}.
 *
 * <p>Values are <b>copied</b> in both directions, with their cycles and their sharing:
 *
 * <table>
 *   <caption>Conversions</caption>
 *   <tr><th>From Java<th>In the script<th>To Java
 *   <tr><td>{@code null}<td>null<td>{@code null}
 *   <tr><td>{@code Number}<td>num<td>{@code Double}
 *   <tr><td>{@code Boolean}<td>bool<td>{@code Boolean}
 *   <tr><td>{@code CharSequence}, {@code Character} and {@code char[]} as UTF-8; {@code byte[]}<td>str<td>{@code String}
 *   <tr><td>An enum's constant, as its name<td>str<td>{@code String}
 *   <tr><td>{@code Instant} and {@code Duration}, in seconds<td>num<td>{@code Double}
 *   <tr><td>Other values of {@code java.time}, as ISO 8601 text<td>str<td>{@code String}
 *   <tr><td>{@code Collection}, {@code Object[]}, {@code boolean[]}<td>list<td>{@code List}
 *   <tr><td>{@code Map} with strings or enums as keys; a record<td>dict<td>{@code Map}, in the dict's order
 *   <tr><td>{@code double[]}, {@code float[]}, {@code long[]}, {@code int[]}, {@code short[]}<td>buffer<td>{@code double[]}
 *   <tr><td>{@link ScriptFunction}<td>function<td>{@link ScriptFunction}
 * </table>
 *
 * <p>Anything else is an {@link IllegalArgumentException}, as are NaN, a magnitude past 1e308 and an integer that a
 * {@code double} would round.
 */
public final class EigenScript implements AutoCloseable {
    /** The name of a text that was given none. */
    static final String UNNAMED = "<script>";

    private static final Cleaner CLEANER = Cleaner.create();

    final Definitions definitions = new Definitions();
    final VmAccess machine;
    private final Cleaner.Cleanable cleanable;

    EigenScript(Settings settings) {
        machine = new VmAccess(this, settings);
        cleanable = CLEANER.register(this, machine::requestClose);
    }

    /** A VM with every default. Its scripts can do all that this process can. */
    public static EigenScript create() {
        return builder().build();
    }

    /** Starts the description of a VM. */
    public static Builder builder() {
        return new Builder();
    }

    /** Runs a text in the globals, and returns the value of its last statement. */
    public @Nullable Object eval(String source) {
        return eval(source, UNNAMED);
    }

    /** The same, with a name for the text in error traces. */
    public @Nullable Object eval(String source, String name) {
        return eval(source(source, name));
    }

    /**
     * The same for a file, whose imports start from its folder.
     *
     * @throws IOException if the file cannot be read
     */
    public @Nullable Object eval(Path file) throws IOException {
        String text = Bytes.decode(Files.readAllBytes(file));
        return eval(Source.of(Bytes.fromPlatform(file.toRealPath().toString()), text));
    }

    private @Nullable Object eval(Source source) {
        return run(
                thread -> machine.export(thread, machine.embedding.call(thread, compile(thread, source), Value.NULL)));
    }

    /**
     * Compiles a text and runs none of it. Each call of the result does what {@link #eval(String)} would.
     *
     * @throws EigenScriptException of kind {@code Kind.PARSE} if the text is malformed
     */
    public ScriptFunction compile(String source) {
        return compile(source, UNNAMED);
    }

    /** The same, with a name for the text in error traces. */
    public ScriptFunction compile(String source, String name) {
        Source text = source(source, name);
        return handle(thread -> compile(thread, text));
    }

    private static Source source(String text, String name) {
        return Source.of(Bytes.fromPlatform(name), Bytes.fromPlatform(text));
    }

    private long compile(VmThread thread, Source source) {
        try {
            return machine.embedding.compile(thread, source);
        } catch (SyntaxException e) {
            throw new ApplicationFailure(Failures.of(e, source));
        }
    }

    /**
     * A copy of a global's value.
     *
     * @throws EigenScriptException of kind {@code Kind.UNDEFINED_NAME} if it has none
     */
    public @Nullable Object get(String name) {
        requireName(name);
        return run(thread -> machine.export(thread, global(thread, name)));
    }

    /**
     * A handle on the function that a global holds now.
     *
     * @throws EigenScriptException of kind {@code Kind.UNDEFINED_NAME} or {@code Kind.TYPE_MISMATCH} if it holds none
     */
    public ScriptFunction function(String name) {
        requireName(name);
        return handle(thread -> {
            long value = global(thread, name);
            if (!Value.isCallable(value)) {
                throw ScriptError.type("'" + name + "' is not a function (got " + Value.typeName(value) + ")");
            }
            return value;
        });
    }

    private long global(VmThread thread, String name) {
        long value = machine.embedding.global(thread, name);
        if (value == Value.UNBOUND) {
            throw new ScriptError(ErrorKind.UNDEFINED_NAME, "undefined variable '" + name + "'");
        }
        return value;
    }

    /**
     * Assigns a copy of a value to a global. The observer counts it like a script's own assignment.
     *
     * @throws IllegalArgumentException if no script could spell the name, or the value does not convert
     */
    public void set(String name, @Nullable Object value) {
        requireName(name);
        JavaToScript copied = JavaToScript.of(this, value);
        run(thread -> assign(thread, name, copied));
    }

    /**
     * Assigns a Java function to a global. A restricted VM allows it too. Defining a name again replaces the function
     * everywhere, also in the variables that scripts have copied it to.
     *
     * @throws IllegalArgumentException if no script could spell the name
     */
    public void define(String name, HostFunction function) {
        requireName(name);
        Objects.requireNonNull(function);
        run(thread -> assign(thread, name, function));
    }

    boolean assign(VmThread thread, String name, JavaToScript copied) {
        long value = copied.build(thread, machine.pins)[0];
        machine.embedding.poll(thread);
        machine.embedding.assign(thread, name, value);
        return true;
    }

    boolean assign(VmThread thread, String name, HostFunction function) {
        machine.embedding.assign(thread, name, machine.hostFunction(definitions.define(name, function)));
        return true;
    }

    @Nullable
    Object call(ScriptFunction function, @Nullable Object @Nullable [] arguments) {
        // Java passes a bare null as the array itself.
        JavaToScript copied = arguments == null ? JavaToScript.of(this, null) : new JavaToScript(this, arguments);
        return run(thread -> {
            long callee = machine.pins.hold(thread, function);
            return machine.export(thread, machine.embedding.call(thread, callee, copied.build(thread, machine.pins)));
        });
    }

    private ScriptFunction handle(ToLongFunction<VmThread> function) {
        return (ScriptFunction)
                Objects.requireNonNull(run(thread -> machine.export(thread, function.applyAsLong(thread))));
    }

    <T extends @Nullable Object> T run(Function<VmThread, T> work) {
        try {
            return machine.run(work);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private static void requireName(String name) {
        if (!Language.isName(name)) {
            throw new IllegalArgumentException("'" + name + "' is not a name that a script can use");
        }
    }

    /**
     * Stops the call that is running, which then throws with {@code Kind.INTERRUPT}. No {@code catch} can hold it up.
     * This does not wait, and does nothing if no call is running. Interrupting the thread that made the call has the
     * same effect. Threads that a script has spawned run on until {@link #close}.
     */
    public void interrupt() {
        machine.stop(VmAccess.interrupted());
    }

    /**
     * Stops any running call, ends the script's tasks and threads, closes what it has opened, and frees the VM's memory,
     * machine code and threads. It waits for all that, unless the calling thread is interrupted; then it goes on in the
     * background. The builder's streams stay open. Closing again does nothing, and a VM that is never closed is
     * closed some time after it and its handles have become unreachable.
     *
     * @throws IllegalStateException if it is called from one of this VM's {@link HostFunction}s
     */
    @Override
    public void close() {
        machine.close();
        cleanable.clean();
    }

    /** Describes VMs. One builder can make any number, but is not for several threads to change. */
    public static final class Builder {
        private static final String MAX_HEAP = "EIGS_MAX_HEAP";
        private static final long RESTRICTED_HEAP = 64 << 20;
        private static final Duration RESTRICTED_TIME = Duration.ofSeconds(10);

        private InputStream input = InputStream.nullInputStream();
        private @Nullable OutputStream output;
        private @Nullable OutputStream errorOutput;
        private Path workingDirectory = Path.of("");
        private List<Path> modulePath = List.of();
        private @Nullable Map<String, String> environment;
        private long maxHeap;
        private @Nullable Duration timeLimit;
        private long stepLimit;
        private @Nullable Set<String> alsoAllowed;
        private boolean observesGlobals = true;

        private Builder() {}

        /** What scripts read. The default is empty. A read that blocks cannot be stopped. */
        public Builder input(InputStream stream) {
            input = Objects.requireNonNull(stream);
            return this;
        }

        /** Where {@code print} writes UTF-8, flushed after each line and each call. The default is {@link System#out}. */
        public Builder output(OutputStream stream) {
            output = Objects.requireNonNull(stream);
            return this;
        }

        /** Where warnings go, and the errors of tasks and spawned threads. The default is {@link System#err}. */
        public Builder errorOutput(OutputStream stream) {
            errorOutput = Objects.requireNonNull(stream);
            return this;
        }

        /** Where scripts' relative paths and imports start. The default is the process's, which no script can change. */
        public Builder workingDirectory(Path folder) {
            workingDirectory = Objects.requireNonNull(folder);
            return this;
        }

        /**
         * Folders in which {@code import} and {@code load_file} look, in order, after the project's folders and
         * before {@code EIGS_PATH} and the standard library. A relative one starts from the working directory.
         */
        public Builder modulePath(Path... folders) {
            modulePath = List.of(folders);
            return this;
        }

        /**
         * The variables that scripts and their child processes see, and from which the VM reads its {@code EIGS_}
         * switches. The default is the process's, and none for a restricted VM.
         */
        public Builder environment(Map<String, String> variables) {
            environment = Map.copyOf(variables);
            return this;
        }

        /**
         * Caps the script heap, which lies outside Java's. The default is {@code EIGS_MAX_HEAP}, or else half of
         * the machine's or the container's memory, or 64 MiB for a restricted VM.
         *
         * @throws IllegalArgumentException if it is under 4 MiB
         */
        public Builder maxHeap(long bytes) {
            if (bytes < Options.MIN_HEAP) {
                throw new IllegalArgumentException("maxHeap must be at least 4 MiB (got " + bytes + " bytes)");
            }
            maxHeap = bytes;
            return this;
        }

        /**
         * Stops each call that runs longer, with {@code Kind.TIMEOUT}. The default is no limit, or 10 seconds for a
         * restricted VM.
         *
         * @throws IllegalArgumentException if it is not positive
         */
        public Builder timeLimit(Duration limit) {
            if (!limit.isPositive()) {
                throw new IllegalArgumentException("timeLimit must be positive (got " + limit + ")");
            }
            timeLimit = limit;
            return this;
        }

        /**
         * Makes a VM for code that is not trusted. It allows only the builtins that reach nothing but their arguments,
         * {@code print}, the {@linkplain EigenScript#define application's functions}, and the builtins that are named
         * here, each with all its powers. Any other raises {@code Kind.SANDBOX}, also when a module calls it.
         * {@code import} and {@code load_file} find the standard modules alone.
         */
        public Builder restricted(String... alsoAllowedBuiltins) {
            alsoAllowed = Set.copyOf(List.of(alsoAllowedBuiltins));
            return this;
        }

        /**
         * Stops each call into a {@linkplain #restricted restricted} VM after so many loop passes, or so many calls of
         * script functions, with {@code Kind.SANDBOX}. Unlike time, this is the same on every run. The default is no
         * limit.
         *
         * @throws IllegalArgumentException if it is not positive
         */
        public Builder stepLimit(long steps) {
            if (steps <= 0) {
                throw new IllegalArgumentException("stepLimit must be positive (got " + steps + ")");
            }
            stepLimit = steps;
            return this;
        }

        /**
         * Whether every assignment to a global is observed, so that a text can ask about the steps that earlier texts
         * made, as in {@code report of x}. That is the default. Without it, loops over globals are much faster, and a
         * question sees only the assignments of its own text and those that are compiled or set after it.
         */
        public Builder observeGlobals(boolean always) {
            observesGlobals = always;
            return this;
        }

        /**
         * Makes a VM, which the caller closes.
         *
         * @throws IllegalArgumentException if a builtin to allow does not exist, an {@code EIGS_} switch makes no
         *     sense, the working directory is none, or there is a step limit without restriction
         */
        public EigenScript build() {
            return new EigenScript(settings());
        }

        /**
         * Makes a {@code javax.script} engine with these settings, except that its streams are those of each
         * {@code ScriptContext}. It is also {@code Compilable}, {@code Invocable} and {@code AutoCloseable}.
         *
         * @throws IllegalArgumentException as {@link #build} does
         */
        public ScriptEngine buildEngine() {
            return new Engine(new EigenScriptEngineFactory(), settings());
        }

        Settings settings() {
            boolean isRestricted = alsoAllowed != null;
            if (stepLimit != 0 && !isRestricted) {
                throw new IllegalArgumentException("stepLimit needs a restricted VM");
            }
            if (!Files.isDirectory(workingDirectory)) {
                throw new IllegalArgumentException("the working directory '" + workingDirectory + "' is no directory");
            }
            Map<String, String> variables = new HashMap<>();
            (environment != null ? environment : isRestricted ? Map.<String, String>of() : System.getenv())
                    .forEach((name, value) -> variables.put(Bytes.fromPlatform(name), Bytes.fromPlatform(value)));
            Duration time = timeLimit == null && isRestricted ? RESTRICTED_TIME : timeLimit;
            return new Settings(
                    input,
                    output == null ? System.out : output,
                    errorOutput == null ? System.err : errorOutput,
                    workingDirectory.toAbsolutePath(),
                    modulePath,
                    variables,
                    maxHeap == 0 && isRestricted && !variables.containsKey(MAX_HEAP) ? RESTRICTED_HEAP : maxHeap,
                    time == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(time),
                    stepLimit == 0 ? SandboxLimits.UNLIMITED : stepLimit,
                    alsoAllowed,
                    observesGlobals);
        }
    }
}
