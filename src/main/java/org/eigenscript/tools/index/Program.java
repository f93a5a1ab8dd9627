package org.eigenscript.tools.index;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.tools.index.Occurrence.Role;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/**
 * Some files and all that they import and load, with their names linked.
 *
 * <p>Any file may be the one that is run, so each is linked with what it loads. Two scripts that load one library share a symbol
 * only if the library mentions its name. A key after a dot is linked if what stands before the dot was bound by {@code import}.
 */
public final class Program {
    /** A module, or with keys still to go a folder that holds it. */
    private record Route(List<String> keys, SourceFile module) {}

    private final Function<String, @Nullable SourceFile> reader;
    private final Workspace workspace;
    private final Map<String, SourceFile> files = new LinkedHashMap<>();

    private final Map<Occurrence, SourceFile> imported = new HashMap<>();
    private final Map<SourceFile, Map<String, SourceFile>> loaded = new HashMap<>();

    /** For each file, its own globals and those of the files that it loads. */
    private final Map<SourceFile, Map<String, Variable>> globals = new HashMap<>();

    private final Map<Variable, Symbol> symbols = new HashMap<>();
    private final Map<Occurrence, Variable> members = new HashMap<>();

    /** The members that are used and that their modules do not bind. */
    private final Map<SourceFile, Map<String, Variable>> addedMembers = new HashMap<>();

    /** The imports that bind each variable. */
    private final Map<Variable, List<Occurrence>> importsOf = new HashMap<>();

    private final Map<Occurrence, List<Route>> routesOfKeys = new HashMap<>();

    /** @param reader gives a file by its canonical name */
    Program(Workspace workspace, Collection<SourceFile> roots, Function<String, @Nullable SourceFile> reader) {
        this.workspace = workspace;
        this.reader = reader;
        Deque<SourceFile> waiting = new ArrayDeque<>(roots);
        roots.forEach(root -> files.put(root.name(), root));
        while (!waiting.isEmpty()) {
            follow(waiting.remove(), waiting);
        }
        files.values().forEach(this::linkLoaded);
        files.values().forEach(this::linkImported);
        files.values().forEach(this::linkKeys);
    }

    private void follow(SourceFile file, Deque<SourceFile> waiting) {
        ModuleFinder finder = workspace.finderFor(file);
        for (Occurrence name : file.imports) {
            SourceFile module = admit(finder.findModule(importOf(name).module(), file.source), waiting);
            if (module != null) {
                imported.put(name, module);
                importsOf
                        .computeIfAbsent(Objects.requireNonNull(name.variable).root(), _ -> new ArrayList<>())
                        .add(name);
            }
        }
        Map<String, SourceFile> byPath = new LinkedHashMap<>();
        for (Expr.Str path : file.loads()) {
            SourceFile other = admit(finder.findFile(path.value(), file.source), waiting);
            if (other != null) {
                byPath.put(path.value(), other);
            }
        }
        loaded.put(file, byPath);
    }

    private @Nullable SourceFile admit(@Nullable String name, Deque<SourceFile> waiting) {
        SourceFile file = name == null ? null : files.get(name);
        if (name != null && file == null) {
            file = reader.apply(name);
            if (file != null) {
                files.put(name, file);
                waiting.add(file);
            }
        }
        return file;
    }

    private static Stmt.Import importOf(Occurrence name) {
        return (Stmt.Import) Objects.requireNonNull(name.statement);
    }

    /** A file, and those that it loads at any remove; with modules, those that it imports too. */
    Set<SourceFile> reach(SourceFile root, boolean withModules) {
        Set<SourceFile> reached = new LinkedHashSet<>();
        Deque<SourceFile> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            SourceFile file = waiting.remove();
            if (reached.add(file)) {
                waiting.addAll(loaded.getOrDefault(file, Map.of()).values());
                if (withModules) {
                    waiting.addAll(modulesOf(file));
                }
            }
        }
        return reached;
    }

    private List<SourceFile> modulesOf(SourceFile file) {
        return file.imports.stream().map(imported::get).filter(Objects::nonNull).toList();
    }

    private Map<String, Variable> globalsOf(SourceFile root) {
        return globals.computeIfAbsent(root, _ -> {
            Map<String, Variable> names = new LinkedHashMap<>();
            for (SourceFile file : reach(root, false)) {
                file.top.variables.forEach((name, variable) -> names.putIfAbsent(name, variable.root()));
            }
            return names;
        });
    }

    private void linkLoaded(SourceFile root) {
        Set<SourceFile> together = reach(root, false);
        for (SourceFile file : together.size() > 1 ? together : Set.<SourceFile>of()) {
            for (Variable variable : file.reaching) {
                join(variable, globalsOf(root).get(variable.name));
            }
        }
    }

    /** A module looks among the script's globals for a name that it has not bound, unless that is a builtin's. */
    private void linkImported(SourceFile script) {
        Set<SourceFile> modules = new LinkedHashSet<>();
        reach(script, true).forEach(file -> modules.addAll(modulesOf(file)));
        modules.removeIf(module -> ModuleFinder.isBundled(module.source));
        for (SourceFile module : modules) {
            for (SourceFile file : reach(module, false)) {
                for (Variable variable : file.reaching) {
                    if ((variable.isReadEarly || !globalsOf(module).containsKey(variable.name))
                            && !workspace.isBuiltin(variable.name)) {
                        join(variable, globalsOf(script).get(variable.name));
                    }
                }
            }
        }
    }

    private void linkKeys(SourceFile file) {
        for (Occurrence key : file.occurrences) {
            if (key.owner != null) {
                List<Route> routes = routesOf(key.owner);
                if (!routes.isEmpty()) {
                    routes.stream().filter(route -> route.keys().isEmpty()).forEach(route -> link(key, route.module()));
                    routesOfKeys.put(key, follow(routes, key.name));
                }
            }
        }
    }

    private void link(Occurrence key, SourceFile module) {
        if (isPrivate(key.name)) {
            return;
        }
        Variable member = globalsOf(module).get(key.name);
        if (member == null) {
            member = addedMembers
                    .computeIfAbsent(module, _ -> new HashMap<>())
                    .computeIfAbsent(key.name, name -> new Variable(name, null, 0));
            for (SourceFile file : key.binds() ? reach(module, false) : Set.<SourceFile>of()) {
                for (Variable variable : file.reaching) {
                    join(member, variable.name.equals(key.name) ? variable : null);
                }
            }
        }
        Variable earlier = members.putIfAbsent(key, member);
        if (earlier == null) {
            symbolOf(member).keys.add(key);
        }
        join(member, earlier);
    }

    private static boolean isPrivate(String member) {
        return member.startsWith("_");
    }

    private void join(Variable one, @Nullable Variable other) {
        if (other == null) {
            return;
        }
        Symbol kept = symbolOf(other);
        Symbol gone = symbolOf(one);
        if (kept == gone) {
            return;
        }
        if (gone.variables.size() > kept.variables.size()) {
            join(other, one);
            return;
        }
        kept.variables.addAll(gone.variables);
        kept.keys.addAll(gone.keys);
        gone.variables.forEach(variable -> symbols.put(variable, kept));
    }

    private Symbol symbolOf(Variable variable) {
        return symbols.computeIfAbsent(variable.root(), Symbol::new);
    }

    private List<Route> routesOf(Occurrence occurrence) {
        return occurrence.variable == null
                ? routesOfKeys.getOrDefault(occurrence, List.of())
                : routesOf(occurrence.variable);
    }

    private List<Route> routesOf(Variable variable) {
        if (importsOf.isEmpty()) {
            return List.of();
        }
        List<Route> routes = new ArrayList<>();
        for (Variable joined : symbolOf(variable).variables) {
            for (Occurrence name : importsOf.getOrDefault(joined, List.of())) {
                List<String> path = List.of(importOf(name).path().split("\\.", -1));
                Route route = new Route(path.subList(1, path.size()), Objects.requireNonNull(imported.get(name)));
                if (!routes.contains(route)) {
                    routes.add(route);
                }
            }
        }
        return routes;
    }

    /** Where one more key leads: further into a folder, or to a module that a module has imported. */
    private List<Route> follow(List<Route> routes, String key) {
        List<Route> further = new ArrayList<>();
        for (Route route : routes) {
            List<String> keys = route.keys();
            if (keys.isEmpty()) {
                Variable member = globalsOf(route.module()).get(key);
                further.addAll(member == null ? List.of() : routesOf(member));
            } else if (keys.getFirst().equals(key)) {
                further.add(new Route(keys.subList(1, keys.size()), route.module()));
            }
        }
        return further;
    }

    // Questions

    Collection<SourceFile> files() {
        return files.values();
    }

    /** Null for a key that is no module's variable. */
    public @Nullable Symbol symbolOf(Occurrence occurrence) {
        Variable variable = occurrence.variable != null ? occurrence.variable : members.get(occurrence);
        return variable == null ? null : symbolOf(variable);
    }

    /** The module that an occurrence stands for, or null. */
    public @Nullable SourceFile moduleOf(Occurrence occurrence) {
        return moduleAmong(routesOf(occurrence));
    }

    private static @Nullable SourceFile moduleAmong(List<Route> routes) {
        return routes.stream()
                .filter(route -> route.keys().isEmpty())
                .map(Route::module)
                .findFirst()
                .orElse(null);
    }

    /** The file that an import statement or a literal path of {@code load_file} names at an offset, or null. */
    public @Nullable SourceFile fileNamedAt(SourceFile file, int offset) {
        for (Occurrence name : file.imports) {
            if (holds(importOf(name).span(), offset)) {
                return imported.get(name);
            }
        }
        for (Expr.Str path : file.loads()) {
            if (holds(path.span(), offset)) {
                return loaded.getOrDefault(file, Map.of()).get(path.value());
            }
        }
        return null;
    }

    private static boolean holds(Span span, int offset) {
        return span.start() <= offset && offset <= span.end();
    }

    /** Whether each {@code load_file} of a file with a literal path finds its file. */
    boolean findsAllLoads(SourceFile file) {
        return file.loads().stream()
                .allMatch(path -> loaded.getOrDefault(file, Map.of()).containsKey(path.value()));
    }

    /** The symbols that code at an offset can name, the innermost first. */
    public Map<String, Symbol> visibleAt(SourceFile file, int offset) {
        Map<String, Symbol> visible = new LinkedHashMap<>();
        file.visibleAt(offset)
                .forEach((name, occurrence) -> visible.put(name, Objects.requireNonNull(symbolOf(occurrence))));
        globalsOf(file).forEach((name, variable) -> visible.putIfAbsent(name, symbolOf(variable)));
        return visible;
    }

    private List<Route> routesOf(Symbol first, List<String> keys) {
        List<Route> routes = routesOf(first.variables.getFirst());
        for (String key : keys) {
            routes = follow(routes, key);
        }
        return routes;
    }

    /** The public variables of the module that a symbol and some keys lead to. */
    public Map<String, Symbol> membersOf(Symbol first, List<String> keys) {
        Map<String, Symbol> found = new LinkedHashMap<>();
        SourceFile module = moduleAmong(routesOf(first, keys));
        if (module != null) {
            globalsOf(module).forEach((name, variable) -> found.put(name, symbolOf(variable)));
            found.keySet().removeIf(Program::isPrivate);
        }
        return found;
    }

    /** The next words of the imports in the folder that a symbol and some keys lead to. */
    public List<String> modulesIn(Symbol first, List<String> keys) {
        return routesOf(first, keys).stream()
                .flatMap(route -> route.keys().stream().limit(1))
                .distinct()
                .toList();
    }

    /**
     * A place where the dict of a module that has this symbol as a variable goes where it cannot be followed, or null. Code may
     * then read the variable by a key that is not linked.
     */
    @Nullable
    Occurrence escapeOf(Symbol symbol) {
        Set<SourceFile> holders = new HashSet<>();
        for (SourceFile module : imported.values()) {
            Variable member = globalsOf(module).get(symbol.name);
            if (member == null) {
                member = addedMembers.getOrDefault(module, Map.of()).get(symbol.name);
            }
            if (member != null && !isPrivate(symbol.name) && symbolOf(member) == symbol) {
                holders.add(module);
            }
        }
        for (SourceFile file : holders.isEmpty() ? List.<SourceFile>of() : files.values()) {
            for (Occurrence occurrence : file.occurrences) {
                if (!occurrence.hasKey && occurrence.role != Role.IMPORT) {
                    for (Route route : routesOf(occurrence)) {
                        if (!Collections.disjoint(reach(route.module(), true), holders)) {
                            return occurrence;
                        }
                    }
                }
            }
        }
        return null;
    }

    /** The canonical names of its files. */
    public Set<String> names() {
        return Set.copyOf(files.keySet());
    }
}
