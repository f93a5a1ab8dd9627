package org.eigenscript.vm.modules;

import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.CompilerLock;
import org.eigenscript.compiler.Compiler;
import org.eigenscript.compiler.LazyCode;
import org.eigenscript.compiler.Needs;
import org.eigenscript.compiler.Unit;
import org.eigenscript.compiler.UnitKind;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.History;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.frames.CallSite;
import org.eigenscript.vm.runtime.ModuleDicts;
import org.eigenscript.vm.runtime.Modules;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.SandboxLimits;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Compiles and runs units: the script, imported and loaded files, and the strings of {@code eval}. */
public final class Loader implements Modules {
    public static final String EVAL_NAME = "<eval>";

    private static final class Import {
        final VmThread runner;
        final CountDownLatch ended = new CountDownLatch(1);

        Import(VmThread runner) {
            this.runner = runner;
        }
    }

    private final Needs needs;

    private final Vm vm;
    public final ModuleFinder finder;
    private final BuiltinIndex library;

    /** Files that the scan has seen, and the trees of those that have not run yet. */
    private final Set<String> scanned = new HashSet<>();

    private final Map<String, Unit> waiting = new ConcurrentHashMap<>();
    private final Set<String> warnedAbout = ConcurrentHashMap.newKeySet();

    /** The modules that some thread is in the middle of running, by canonical name. */
    private final Map<String, Import> imports = new ConcurrentHashMap<>();

    private final CompilerLock lock = new CompilerLock();

    /** The units whose temporal queries a new thread's history must be armed for. */
    private Needs armed = new Needs();

    /** Whether any code has been compiled, and whether any has come since that asks the observer. */
    private boolean hasStarted;

    private boolean hasLateQuestions;

    /** Null unless the VM runs one script many times. */
    public @Nullable KeptCode kept;

    /** Null unless the code of files is saved between processes. */
    public @Nullable CodeCache cache;

    public Loader(Vm vm) {
        this.vm = vm;
        needs = vm.needs();
        finder = new ModuleFinder(vm.builtins.moduleHost(vm.host, vm.pauses));
        library = new BuiltinIndex(vm.builtins, vm.pauses);
        if (vm.builtins.tracer() != null) {
            needs.traceEverything();
        }
        if (vm.sandboxLimits != null) {
            needs.meter(vm.sandboxLimits.meters());
        }
    }

    public static Loader of(Vm vm) {
        return (Loader) vm.modules;
    }

    @Override
    public long builtin(String name) {
        return library.builtin(name);
    }

    public long runScript(VmThread thread, Source source) {
        finder.setScript(source);
        return run(thread, unitOfFile(source, UnitKind.SCRIPT), UnitKind.SCRIPT, vm.globals);
    }

    private Unit unitOfFile(Source source, UnitKind kind) {
        return new Unit(
                source, kind, library, cache == null ? null : cache.find(source.text(), kind == UnitKind.SCRIPT));
    }

    public Unit parseScript(Source source) {
        return new Unit(source, UnitKind.SCRIPT, library);
    }

    public long runScript(VmThread thread, Unit unit) {
        return run(thread, unit, UnitKind.SCRIPT, vm.globals);
    }

    /** The script as a function of one ignored argument, owned. */
    public long compileScript(VmThread thread, Source source) {
        finder.setScript(source);
        return compileEntry(thread, source);
    }

    /** A text that is not the main file, as a function of one ignored argument, owned. */
    public long compileEntry(VmThread thread, Source source) {
        return compile(thread, new Unit(source, UnitKind.SCRIPT, library), UnitKind.SCRIPT, vm.globals, vm.globals);
    }

    /** Binds the builtin of a name, if there is one and no code has mentioned it yet. */
    public void mention(VmThread thread, String name) {
        lock.lock(thread.heap());
        try {
            library.install(thread, Set.of(name), vm.globals);
        } finally {
            lock.unlock();
        }
    }

    /** Runs a text as the script's continuation. With no script, imports start from the working directory. */
    public long runEntry(VmThread thread, Source source) {
        return run(thread, new Unit(source, UnitKind.SCRIPT, library), UnitKind.SCRIPT, vm.globals);
    }

    private Unit parseEval(VmThread thread, String text) {
        Source source = Source.of(EVAL_NAME, text);
        Source caller = callingSource(thread);
        Unit unit;
        try {
            unit = new Unit(caller == null ? source : source.within(caller), UnitKind.EVAL, library);
        } catch (SyntaxException e) {
            throw refused(e, "eval: " + stage(e) + " error in code string");
        }
        return unit;
    }

    @Override
    public long compileEval(VmThread thread, String text, long namespace, long home) {
        return compile(thread, parseEval(thread, text), UnitKind.EVAL, namespace, home);
    }

    @Override
    public long compileDetachedEval(VmThread thread, String text, long namespace) {
        Unit unit = parseEval(thread, text);
        CallSite site = thread.callSite();
        String name = site == null ? null : unit.nameThatNeedsScopeOf(site.chunk());
        if (name != null) {
            throw ScriptError.value(
                    "eval: cannot reach '" + name + "' in a caller that was compiled before any code named eval as"
                            + " a value; call it as 'eval of ...' there");
        }
        return compile(thread, unit, UnitKind.EVAL, namespace, namespace);
    }

    /** A debugger's text. Throws {@link SyntaxException}. */
    public Unit parseAside(String text) {
        return new Unit(Source.of(EVAL_NAME, text), UnitKind.EVAL, library);
    }

    /** Compiles that as an {@code eval}, but so that what it asks changes nothing of what the program records. */
    public long compileAside(VmThread thread, Unit unit, long namespace, long home) {
        lock.lock(thread.heap());
        try {
            library.install(thread, unit.builtins, namespace);
            return new Compiler(thread.heap(), unit, UnitKind.EVAL, needs, namespace, home, vm.initialHeat()).compile();
        } finally {
            lock.unlock();
        }
    }

    /** Runs work that stops the other threads and may compile, so that none of them is stopped while it compiles. */
    public void exclusively(VmThread thread, Runnable work) {
        lock.lock(thread.heap());
        thread.heap().stopOthers();
        try {
            work.run();
        } finally {
            thread.heap().resumeOthers();
            lock.unlock();
        }
    }

    private static @Nullable Source callingSource(VmThread thread) {
        Chunk caller = thread.callingChunk();
        return caller == null ? null : caller.source;
    }

    private @Nullable String findFile(String path, @Nullable Source from) {
        SandboxLimits sandbox = vm.sandboxLimits;
        if (sandbox == null || sandbox.loadsAnyFile()) {
            return finder.findFile(path, from);
        }
        return sandbox.hasModules() ? ModuleFinder.bundled(path) : null;
    }

    private @Nullable String findModule(String module, @Nullable Source from) {
        SandboxLimits sandbox = vm.sandboxLimits;
        if (sandbox == null) {
            return finder.findModule(module, from);
        }
        return sandbox.hasModules() ? ModuleFinder.bundledModule(module) : null;
    }

    @Override
    public long loadFile(VmThread thread, String path) {
        Source from = callingSource(thread);
        SandboxLimits sandbox = vm.sandboxLimits;
        String name = findFile(path, from);
        if (name == null) {
            throw sandbox == null || sandbox.loadsAnyFile()
                    ? finder.missingFile(path, from)
                    : sandbox.refuse("load_file '" + path + "' blocked in sandbox");
        }
        begin(thread, name, "load_file", path);
        try {
            return run(thread, parse(name), UnitKind.LOADED, thread.loadTarget);
        } catch (IOException e) {
            throw ScriptError.io("load_file: cannot read '" + path + "'");
        } catch (SyntaxException e) {
            throw refused(e, "load_file: " + stage(e) + " error in '" + path + "'");
        } finally {
            thread.loading.remove(name);
        }
    }

    @Override
    public long importModule(VmThread thread, String module, @Nullable Source from) {
        SandboxLimits sandbox = vm.sandboxLimits;
        String name = findModule(module, from);
        if (name == null) {
            throw sandbox == null
                    ? finder.missingModule(module, from)
                    : sandbox.refuse("import '" + module + "' blocked in sandbox");
        }
        long dict;
        while ((dict = vm.roots.find(RootKind.MODULE, name)) == Value.UNBOUND) {
            Import own = new Import(thread);
            Import other = imports.putIfAbsent(name, own);
            if (other != null) {
                // If that run fails, this thread tries in turn, as a later import on one thread would.
                if (!vm.waits.await(thread, other.runner, other.ended)) {
                    throw circular("import", module);
                }
                continue;
            }
            try {
                if (vm.roots.find(RootKind.MODULE, name) == Value.UNBOUND) {
                    warnIfShadowing(module, name, from);
                    vm.roots.put(thread.heap(), RootKind.MODULE, name, runModule(thread, module, name));
                }
            } finally {
                imports.remove(name);
                own.ended.countDown();
            }
        }
        return thread.heap().retain(dict);
    }

    @Override
    public long folder(VmThread thread, String path, @Nullable Source from) {
        Heap heap = thread.heap();
        // Two files may mean different folders by one name.
        String key = (from == null ? "" : from.file()) + "/" + path;
        long dict = vm.roots.find(RootKind.MODULE_FOLDER, key);
        return heap.retain(
                dict != Value.UNBOUND
                        ? dict
                        : vm.roots.putIfAbsent(heap, RootKind.MODULE_FOLDER, key, Dicts.create(heap)));
    }

    private void warnIfShadowing(String module, String name, @Nullable Source from) {
        if (vm.sandboxLimits != null) {
            return;
        }
        String shadowed =
                name.equals(finder.findProjectModule(module, from)) ? finder.findLibraryModule(module, from) : null;
        if (shadowed != null && !shadowed.equals(name) && warnedAbout.add(module)) {
            warn("import '" + module + "' matches both a project file and a stdlib module " + Bytes.fromPlatform("—")
                    + " using '" + name + "', shadowing '" + shadowed
                    + "' (project-first; rename the file to use the stdlib module)");
        }
    }

    private long runModule(VmThread thread, String module, String name) {
        Heap heap = thread.heap();
        begin(thread, name, "import", module);
        long outerTarget = thread.loadTarget;
        long namespace = Value.NULL;
        try {
            namespace = kept == null
                    ? Namespaces.createForModule(heap, vm.globals)
                    : kept.namespace(heap, name, vm.globals);
            thread.loadTarget = namespace;
            heap.release(run(thread, parse(name), UnitKind.IMPORTED, namespace));
            return ModuleDicts.create(thread, namespace);
        } catch (IOException e) {
            throw ScriptError.io("import: cannot read '" + name + "'");
        } catch (SyntaxException e) {
            throw refused(e, "import: " + stage(e) + " errors in '" + module + "'");
        } finally {
            thread.loadTarget = outerTarget;
            heap.release(namespace);
            thread.loading.remove(name);
        }
    }

    private static void begin(VmThread thread, String name, String operation, String asWritten) {
        if (!thread.loading.add(name)) {
            throw circular(operation, asWritten);
        }
    }

    private static ScriptError circular(String operation, String asWritten) {
        return ScriptError.io(operation + ": circular dependency " + Bytes.fromPlatform("—") + " '" + asWritten
                + "' is already being loaded");
    }

    private Unit parse(String name) throws IOException {
        Unit compiled = kept == null ? null : kept.unit(name);
        if (compiled != null && ModuleFinder.isBundled(compiled.source)) {
            return compiled;
        }
        Source source = finder.read(name);
        Unit unit = compiled != null ? compiled : waiting.remove(name);
        return unit != null && unit.source.text().equals(source.text()) ? unit : unitOfFile(source, UnitKind.LOADED);
    }

    private static String stage(SyntaxException error) {
        return error.report().startsWith("Compile") ? "compile" : "parse";
    }

    private ScriptError refused(SyntaxException error, String message) {
        vm.host.console().err(error.report());
        return new ScriptError(ErrorKind.PARSE, message);
    }

    private void warn(String message) {
        vm.host.console().err("Warning: " + message + "\n");
    }

    private long run(VmThread thread, Unit unit, UnitKind kind, long namespace) {
        long function = kept == null
                ? compileLazily(thread, unit, kind, namespace)
                : compileOnce(kept, thread, unit, kind, namespace);
        try {
            return thread.call(function, Value.NULL);
        } finally {
            thread.heap().release(function);
        }
    }

    private long compileOnce(KeptCode code, VmThread thread, Unit unit, UnitKind kind, long namespace) {
        lock.lock(thread.heap());
        try {
            long function = code.function(unit, kind, namespace);
            if (function != Value.UNBOUND) {
                prepare(thread, unit, namespace, needs.canReadMathFlags());
                return thread.heap().retain(function);
            }
            function = compileLocked(thread, unit, kind, namespace, namespace);
            code.keep(thread, unit, kind, namespace, function);
            return function;
        } finally {
            lock.unlock();
        }
    }

    private long compile(VmThread thread, Unit unit, UnitKind kind, long namespace, long home) {
        lock.lock(thread.heap());
        try {
            return compileLocked(thread, unit, kind, namespace, home);
        } finally {
            lock.unlock();
        }
    }

    private long compileLazily(VmThread thread, Unit unit, UnitKind kind, long namespace) {
        // What a script's functions assign to depends on which globals there are when it starts.
        if (vm.sandboxLimits != null || (kind == UnitKind.SCRIPT && Dicts.size(Namespaces.cells(namespace)) > 0)) {
            return compile(thread, unit, kind, namespace, namespace);
        }
        lock.lock(thread.heap());
        try {
            receive(thread, unit, kind, namespace);
            return new LazyCode(unit, kind, needs, namespace, vm.initialHeat(), lock).load(thread.heap());
        } finally {
            lock.unlock();
        }
    }

    private long compileLocked(VmThread thread, Unit unit, UnitKind kind, long namespace, long home) {
        receive(thread, unit, kind, namespace);
        return new Compiler(thread.heap(), unit, kind, needs, namespace, home, vm.initialHeat()).compile();
    }

    /** All that comes before a unit's code is made. */
    private void receive(VmThread thread, Unit unit, UnitKind kind, long namespace) {
        boolean expected = kind == UnitKind.SCRIPT || needs.hasUnknownCode();
        boolean readFlags = needs.canReadMathFlags();
        if (scan(unit, kind == UnitKind.SCRIPT) && !expected) {
            warn(
                    "'" + unit.source.name()
                            + "' changed after the program started and now asks about variables; their earlier assignments were not recorded");
        }
        hasStarted = true;
        prepare(thread, unit, namespace, readFlags);
        library.install(thread, unit.builtins, namespace);
    }

    /** Gets ready for code whose needs have been added. */
    private void admit(VmThread thread, Needs queries, boolean isForeseen, boolean readFlagsBefore) {
        if (!isForeseen && needs.hasUnknownCode()) {
            hasLateQuestions |= queries.asksObserver() || needs.readsAnyAssignment();
            if (needs.readsAnyAssignment()) {
                vm.lateObservation.switchOn(thread);
            }
        }
        if (readFlagsBefore != needs.canReadMathFlags()) {
            vm.discardCode(thread);
        }
        armed.add(queries, /* isLate= */ true);
        arm(thread, queries);
    }

    @Override
    public long compileForeign(VmThread thread, Set<String> mentioned, Needs queries, LongSupplier compiler) {
        lock.lock(thread.heap());
        try {
            boolean readFlags = needs.canReadMathFlags();
            needs.add(queries, /* isLate= */ true);
            admit(thread, queries, !hasStarted, readFlags);
            hasStarted = true;
            library.install(thread, mentioned, vm.globals);
            return compiler.getAsLong();
        } finally {
            lock.unlock();
        }
    }

    /** What a unit's arrival does to a run, even if its code is there already. */
    private void prepare(VmThread thread, Unit unit, long namespace, boolean readFlagsBefore) {
        admit(thread, unit.needs, unit.isForeseen, readFlagsBefore);
        thread.mathFlags().overflow |= unit.hasSaturatedLiteral();
        if (ModuleFinder.isInLibrary(unit.source)) {
            library.installInternal(thread, unit.builtins, namespace);
        }
    }

    /** Adds the needs of a unit and of every file that it names. Returns whether they ask for more than before. */
    private boolean scan(Unit root, boolean isWholeProgram) {
        boolean grew = false;
        boolean expected = needs.hasUnknownCode();
        ProgramScan units = new ProgramScan(root);
        for (Unit unit = units.next(); unit != null; unit = units.next()) {
            unit.isForeseen |= !hasStarted;
            grew |= needs.add(unit.needs, !unit.isForeseen && expected);
            if (vm.sandboxLimits != null && !vm.sandboxLimits.hasModules()) {
                if (!unit.loadedPaths.isEmpty()) {
                    needs.expectUnknownCode();
                }
                continue;
            }
            for (String module : unit.imports) {
                scanFile(findModule(module, unit.source), unit, true, units);
            }
            for (String path : unit.loadedPaths) {
                // A sandbox reads nothing from the disk ahead of time.
                boolean isUnread = vm.sandboxLimits != null && vm.sandboxLimits.loadsAnyFile();
                scanFile(isUnread ? null : findFile(path, unit.source), unit, false, units);
            }
        }
        if (isWholeProgram) {
            units.markUnobserved(needs);
        }
        return grew;
    }

    private void scanFile(@Nullable String name, Unit by, boolean isImport, ProgramScan units) {
        if (name == null) {
            needs.expectUnknownCode();
            return;
        }
        units.mention(by, name, isImport);
        if (scanned.add(name)) {
            try {
                Unit unit = unitOfFile(finder.read(name), UnitKind.LOADED);
                waiting.put(name, unit);
                units.add(name, unit);
            } catch (IOException | SyntaxException e) {
                // The error belongs to the moment of loading, and the program may have mended the file by then.
                needs.expectUnknownCode();
            }
        }
    }

    @Override
    public void armNewThread(VmThread thread) {
        lock.lock(thread.heap());
        try {
            arm(thread, armed);
        } finally {
            lock.unlock();
        }
    }

    /** History starts when a query is compiled, not when it is scanned. */
    private void arm(VmThread thread, Needs queries) {
        Heap heap = thread.heap();
        History history = thread.history();
        if (hasLateQuestions) {
            thread.observer().expectQuestions();
        }
        if (queries.asksHistory()) {
            history.catchUp(vm.globals);
        }
        for (String name : queries.rememberedNames()) {
            long key = Strings.intern(heap, name);
            try {
                history.arm(key);
                if (queries.numberedNames().contains(name)) {
                    history.armOccurrences(key);
                }
            } finally {
                heap.release(key);
            }
        }
        if (queries.wantsSnapshots()) {
            history.armSnapshots();
        }
        if (armed.armsWholeHistory()) {
            history.armAll();
        }
    }

    @Override
    public boolean isEval(Chunk chunk) {
        return isFromEval(chunk) && chunk.signature.name().equals(Compiler.UNIT_NAME);
    }

    @Override
    public boolean isFromEval(Chunk chunk) {
        return chunk.source != null && chunk.source.name().equals(EVAL_NAME);
    }

    @Override
    public void forgetRun() {
        armed = new Needs();
    }
}
