package org.eigenscript.tools.index;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.compiler.BuiltinNames;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Language;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.syntax.tree.Reading;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.tools.catalog.Keywords;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/**
 * Renames a symbol, or says why that might change what a program does.
 *
 * <p>It first looks for ways in which the name matters beyond its occurrences, such as an {@code eval}. Then it makes the change
 * to copies of the files and resolves them again. Every name in them must stand in the same relation to every other as before, and
 * the new name must matter in no further way either.
 */
public final class Rename {
    /** Its message is for the user, as a byte string. */
    public static final class Refused extends Exception {
        Refused(String reason) {
            super(reason, null, false, false);
        }

        @Override
        public String getMessage() {
            return String.valueOf(super.getMessage());
        }
    }

    private final Workspace workspace;
    private final Program program;
    private final Occurrence chosen;
    private final Symbol symbol;
    private final List<Occurrence> occurrences;

    /** The files of each program that the symbol is part of. */
    private final Set<SourceFile> related = new LinkedHashSet<>();

    public Rename(Workspace workspace, Program program, Occurrence chosen) throws Refused {
        this.workspace = workspace;
        this.program = program;
        this.chosen = chosen;
        Symbol found = program.symbolOf(chosen);
        if (found == null) {
            throw new Refused("'" + chosen.name + "' is a key here, and not a variable");
        }
        symbol = found;
        occurrences = symbol.occurrences();
        Set<SourceFile> holders =
                occurrences.stream().map(occurrence -> occurrence.file).collect(Collectors.toSet());
        for (SourceFile file : program.files()) {
            Set<SourceFile> reach = program.reach(file, true);
            if (!Collections.disjoint(reach, holders)) {
                related.addAll(reach);
            }
        }
        related.removeIf(file -> !holders.contains(file) && ModuleFinder.isBundled(file.source));
    }

    /** Refuses a symbol that no new name would suit. */
    public void check() throws Refused {
        checkBindings();
        for (SourceFile file : program.files()) {
            if (related.contains(file)) {
                checkRelated(file);
            }
            if (symbol.reachesGlobals() && file.isOwn()) {
                checkUnseenUses(file);
            }
        }
    }

    private Refused refused(String reason) {
        return new Refused("'" + symbol.name + "' " + reason);
    }

    private static String place(SourceFile file) {
        return file.name().substring(file.name().lastIndexOf('/') + 1);
    }

    private static String place(SourceFile file, int offset) {
        return place(file) + ":"
                + (1 + file.text().chars().limit(offset).filter(c -> c == '\n').count());
    }

    private void checkBindings() throws Refused {
        if (symbol.variables.stream().anyMatch(variable -> variable.isImplicit)) {
            throw refused("is the implicit variable of a function or a 'catch'");
        }
        if (workspace.isBuiltin(symbol.name)
                && (symbol.definition() == null
                        || symbol.variables.stream().anyMatch(variable -> variable.mayBeUnbound))) {
            throw refused("may mean the builtin");
        }
        if (Bindings.isLoopCounter(symbol.name) || Bindings.runsCode(symbol.name)) {
            throw refused("has a meaning of its own in the language");
        }
        if (symbol.definition() == null) {
            throw refused("is bound nowhere");
        }
        for (Occurrence occurrence : occurrences) {
            if (!occurrence.file.isOwn()) {
                throw refused(
                        "belongs to " + place(occurrence.file) + ", which is a standard module or part of a package");
            }
            if (occurrence.statement instanceof Stmt.Import module
                    && module.path().contains(".")) {
                throw refused("is the name of a folder, at " + place(occurrence.file, occurrence.start));
            }
        }
        for (SourceFile file : occurrences.stream()
                .map(occurrence -> occurrence.file)
                .distinct()
                .toList()) {
            // An editor would count its columns in another way, and put the name in the wrong place.
            if (!Bytes.fromPlatform(Bytes.toPlatform(file.text())).equals(file.text())) {
                throw refused("is used in " + place(file) + ", which is not UTF-8");
            }
        }
        Occurrence escape = program.escapeOf(symbol);
        if (escape != null) {
            throw refused("may be read from its module's dict, which is used as a value at "
                    + place(escape.file, escape.start));
        }
    }

    private void checkRelated(SourceFile file) throws Refused {
        Reflection reflection = file.reflection;
        boolean isGlobal = symbol.reachesGlobals();
        if (!file.faults.isEmpty() && (isGlobal || file == chosen.file)) {
            throw refused("may be used in code with a syntax error, at "
                    + place(file, file.faults.getFirst().start()));
        }
        String builtin = isGlobal && reflection.reachesAll == null ? reflection.reachesGlobals : reflection.reachesAll;
        if (builtin != null) {
            throw refused("may be reached through the '" + builtin + "' in " + place(file));
        }
        if (isGlobal && !program.findsAllLoads(file)) {
            throw refused("may be used by a file that " + place(file) + " loads, and that cannot be found");
        }
        for (Reflection.Eval eval : reflection.evals) {
            if (eval.mayUse(symbol.name) && (isGlobal || (file == chosen.file && isInScope(eval.offset())))) {
                throw refused("may be reached through the 'eval' at " + place(file, eval.offset()));
            }
        }
        for (Occurrence subject : reflection.named) {
            if (program.symbolOf(subject) == symbol) {
                throw refused("is the answer of the 'who is' at " + place(file, subject.start));
            }
        }
        if (reflection.recalled.contains(symbol.name) && hasNamesake()) {
            throw refused("shares the history that " + place(file) + " asks about with another variable of that name");
        }
    }

    private boolean isInScope(int offset) {
        return symbol.variables.stream()
                .flatMap(variable -> variable.scopes.stream())
                .anyMatch(scope -> scope.start <= offset && offset < scope.end);
    }

    private boolean hasNamesake() {
        return related.stream()
                .flatMap(file -> file.occurrences.stream())
                .anyMatch(other ->
                        other.variable != null && other.name.equals(symbol.name) && program.symbolOf(other) != symbol);
    }

    /** Looks for code that may load or import the symbol's file by a way that the index cannot follow. */
    private void checkUnseenUses(SourceFile file) throws Refused {
        if (!Reflection.hasWord(file.text(), symbol.name)) {
            return;
        }
        if (!file.faults.isEmpty() && namesHolder(file.text())) {
            throw refused("may be used in code with a syntax error, at "
                    + place(file, file.faults.getFirst().start()));
        }
        for (Token token : file.tokens.all) {
            boolean isText = token.kind() == TokenKind.STRING || token.kind() == TokenKind.FORMAT_TEXT;
            if (isText && Reflection.hasWord(token.text(), symbol.name) && namesHolder(token.text())) {
                throw refused("seems to be used by the code in the string at " + place(file, token.start()));
            }
        }
        boolean loadsUnseen = file.reflection.reachesGlobals != null || !program.findsAllLoads(file);
        for (Variable variable : loadsUnseen ? file.reaching : List.<Variable>of()) {
            Occurrence first = variable.occurrences.getFirst();
            if (variable.name.equals(symbol.name)
                    && Objects.requireNonNull(program.symbolOf(first)).definition() == null) {
                throw refused("may be the one at " + place(file, first.start)
                        + ", which comes from a file that cannot be followed");
            }
        }
    }

    /** Whether a text looks like code that loads or imports a file of the symbol's programs, as that of a route may. */
    private boolean namesHolder(String code) {
        return (Reflection.hasWord(code, BuiltinNames.LOAD_FILE) || Reflection.hasWord(code, Reflection.IMPORT))
                && related.stream()
                        .anyMatch(file -> Reflection.hasWord(code, place(file).replaceFirst("\\.[^.]*$", "")));
    }

    /** The edits, in the order of each file's text. */
    public List<Edit> to(String name) throws Refused {
        check();
        if (!Language.isName(name) || Keywords.form(name) != null) {
            throw new Refused("'" + name + "' cannot be the name of a variable");
        }
        if (name.equals(symbol.name)) {
            return List.of();
        }
        if (workspace.isBuiltin(name) || Reading.named(name) != null) {
            throw new Refused("'" + name + "' is the name of a builtin");
        }
        List<Edit> edits = occurrences.stream()
                .map(occurrence -> edit(occurrence, name))
                .sorted(Comparator.comparingInt(Edit::start))
                .toList();
        verify(edits, name);
        return edits;
    }

    /** A module keeps its file's name, and gets an alias. */
    private static Edit edit(Occurrence occurrence, String name) {
        return occurrence.statement instanceof Stmt.Import module && module.alias() == null
                ? new Edit(occurrence.file, occurrence.end(), occurrence.end(), " as " + name)
                : new Edit(occurrence.file, occurrence.start, occurrence.end(), name);
    }

    private void verify(List<Edit> edits, String name) throws Refused {
        Map<String, SourceFile> copies = new LinkedHashMap<>();
        program.files().forEach(file -> copies.put(file.name(), file));
        edits.stream()
                .collect(Collectors.groupingBy(Edit::file))
                .forEach((file, own) ->
                        copies.put(file.name(), workspace.parse(file.name(), Edit.apply(file.text(), own))));
        Program after = new Program(workspace, copies.values(), copies::get);

        Map<Symbol, Symbol> forward = new HashMap<>();
        Map<Symbol, Symbol> backward = new HashMap<>();
        for (SourceFile file : related) {
            List<Occurrence> changed = Objects.requireNonNull(copies.get(file.name())).occurrences;
            for (int i = 0; i < file.occurrences.size(); i++) {
                Occurrence was = file.occurrences.get(i);
                Occurrence is = changed.size() == file.occurrences.size() ? changed.get(i) : null;
                if (is == null
                        || ((is.name.equals(name) || is.name.equals(symbol.name))
                                && !agree(was, program.symbolOf(was), is, after.symbolOf(is), forward, backward))) {
                    throw new Refused("with the name '" + name + "', the '" + was.name + "' at "
                            + place(file, was.start) + " would mean something else");
                }
            }
        }
        Occurrence renamed = Objects.requireNonNull(copies.get(chosen.file.name()))
                .occurrences
                .get(chosen.file.occurrences.indexOf(chosen));
        new Rename(workspace, after, renamed).check();
    }

    /** Whether an occurrence has kept its meaning, given how symbols have been matched so far. */
    private static boolean agree(
            Occurrence was,
            @Nullable Symbol old,
            Occurrence is,
            @Nullable Symbol now,
            Map<Symbol, Symbol> forward,
            Map<Symbol, Symbol> backward) {
        if (old == null || now == null) {
            return old == now;
        }
        return forward.computeIfAbsent(old, _ -> now) == now
                && backward.computeIfAbsent(now, _ -> old) == old
                && was.choices == is.choices
                && was.mayBeUnbound == is.mayBeUnbound
                && was.writesOutward == is.writesOutward
                && (!was.isObserved || lifetime(was) == lifetime(is));
    }

    /** A trajectory ends with its variable, so it matters whether that lasts for a pass or a call. */
    private static Scope.Kind lifetime(Occurrence occurrence) {
        Scope scope = Objects.requireNonNull(occurrence.variable).scope;
        return scope == null ? Scope.Kind.FILE : scope.kind;
    }
}
