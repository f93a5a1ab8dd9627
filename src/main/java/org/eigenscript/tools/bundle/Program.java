package org.eigenscript.tools.bundle;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.builtins.BuiltinPackages;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.compiler.Unit;
import org.eigenscript.compiler.UnitKind;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.eigenscript.tools.project.ToolFailure;
import org.eigenscript.vm.modules.BuiltinIndex;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** A script and the files that it can reach, found as a run would find them. All are named by their real paths. */
final class Program {
    /** An {@code import} of a module, or a {@code load_file} of a path. */
    record Mention(String name, boolean isImport) {
        @Nullable
        String find(ModuleFinder finder, Source from) {
            return isImport ? finder.findModule(name, from) : finder.findFile(name, from);
        }
    }

    /** @param path where the target would have to lie, from the folder of the file that mentions it, to be found first */
    record Link(String from, Mention mention, String path, String target) {}

    final String script;

    /** Those on disk. */
    final Set<String> files = new LinkedHashSet<>();

    final List<Link> links = new ArrayList<>();

    private final Host host;
    private final ModuleFinder finder;
    private final BuiltinIndex library = new BuiltinIndex(new BuiltinTable());
    private final Set<String> seen = new HashSet<>();
    private final Deque<String> waiting = new ArrayDeque<>();
    private final Set<String> builtinPackages = new HashSet<>();
    private boolean hasUnknownCode;

    /** @param extra files that the script loads by names that it computes */
    Program(Host host, String script, List<String> extra) throws IOException {
        this.host = host;
        this.script = host.realPath(script);
        finder = new ModuleFinder(host);
        finder.setScript(Source.of(this.script, ""));
        add(this.script);
        extra.forEach(file -> add(host.realPath(file)));
        for (String file = waiting.poll(); file != null; file = waiting.poll()) {
            scan(finder.read(file), !extra.isEmpty());
        }
    }

    /** Whether it can call a builtin of a Java package. Code that is made or found at run time can call any. */
    boolean canUse(String javaPackage) {
        return hasUnknownCode || builtinPackages.contains(javaPackage);
    }

    private static boolean isOnDisk(String file) {
        return file.startsWith("/");
    }

    private void add(String file) {
        if (seen.add(file)) {
            waiting.add(file);
            if (isOnDisk(file)) {
                files.add(file);
            }
        }
    }

    private void scan(Source source, boolean hasExtra) throws ToolFailure {
        Unit unit;
        try {
            unit = new Unit(source, source.name().equals(script) ? UnitKind.SCRIPT : UnitKind.LOADED, library);
        } catch (SyntaxException e) {
            host.console().err(e.report());
            throw new ToolFailure("'" + source.name() + "' does not parse");
        }
        for (String builtin : unit.builtins) {
            builtinPackages.add(BuiltinPackages.of(BuiltinIndex.declaredName(builtin)));
        }
        if (unit.needs.hasUnknownCode()) {
            hasUnknownCode = true;
            if (isOnDisk(source.name()) && !hasExtra) {
                warn(
                        source,
                        "runs code that is known only at run time; name any files that it loads with --with-files");
            }
        }
        for (String module : unit.imports) {
            follow(source, new Mention(module, true));
        }
        for (String path : unit.loadedPaths) {
            follow(source, new Mention(path, false));
        }
    }

    private void follow(Source from, Mention mention) throws ToolFailure {
        String name = mention.name;
        String target = name.startsWith("/") ? null : mention.find(finder, from);
        if (target == null) {
            if (mention.isImport && importsOutsideTry(from).contains(name)) {
                throw new ToolFailure("'" + from.name() + "' imports '" + name
                        + "', which is not found; if it is a package, run --pkg install");
            }
            hasUnknownCode = true;
            warn(
                    from,
                    "names '" + name + "', which is left out: "
                            + (name.startsWith("/") ? "its path is absolute" : "it is not found"));
            return;
        }
        add(target);
        if (isOnDisk(from.name()) && isOnDisk(target)) {
            String path = mention.isImport ? ModuleFinder.fileOf(name) : name;
            boolean isInLibrary = mention.isImport && target.equals(finder.findLibraryModule(name, from));
            links.add(new Link(from.name(), mention, isInLibrary ? "lib/" + path : path, target));
        }
    }

    /** A program may do without a module that it only tries to import. */
    private static Set<String> importsOutsideTry(Source source) {
        Set<String> modules = new HashSet<>();
        Walk.Visitor visitor = new Walk.Visitor() {
            @Override
            public void statement(Stmt statement) {
                if (statement instanceof Stmt.Import named) {
                    modules.add(named.module());
                } else if (!(statement instanceof Stmt.Try)) {
                    Walk.children(statement, this);
                }
            }

            @Override
            public void expression(Expr expression) {}
        };
        Parser.parse(source).forEach(visitor::statement);
        return modules;
    }

    private void warn(Source source, String text) {
        host.console().err("Warning: '" + source.name() + "' " + text + "\n");
    }
}
