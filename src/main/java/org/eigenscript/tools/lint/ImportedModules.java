package org.eigenscript.tools.lint;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.NearNames;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** Reads the modules that a file imports, and finds reads of members that they lack. */
final class ImportedModules {
    /**
     * What a module's top level binds.
     *
     * @param isComplete false if it runs code that cannot be read here, which may bind any name
     */
    record Members(Set<String> names, boolean isComplete, Map<String, FunctionSyntax> functions) {}

    private final Subject subject;

    /** By the way that the file spells each, such as {@code a.b}. */
    private final Map<String, Members> modules = new HashMap<>();

    /** The members that the file itself stores, spelt in full. */
    private final Set<String> stored = new HashSet<>();

    /** @param parsed the modules that have been read so far, by their files; empty for one that could not be */
    ImportedModules(Host host, Subject subject, Map<String, Optional<Members>> parsed) {
        this.subject = subject;
        ModuleFinder finder = new ModuleFinder(host);
        finder.setScript(subject.source);
        for (Stmt.Import statement : subject.nodes.statements(Stmt.Import.class)) {
            String file = finder.findModule(statement.module(), subject.source);
            if (file != null && subject.hasOneMeaning(statement.name())) {
                parsed.computeIfAbsent(file, _ -> read(host, finder, file))
                        .ifPresent(members -> modules.put(statement.path(), members));
            }
        }
        subject.nodes.statements(Stmt.AssignField.class).forEach(store -> stored.add(path(store.target())));
    }

    private static Optional<Members> read(Host host, ModuleFinder finder, String file) {
        try {
            Source source = finder.read(file);
            Subject module = new Subject(source, Parser.parse(source));
            LoadedNames names = new LoadedNames(host, source, module.body, List.of());
            Map<String, FunctionSyntax> functions = module.functions();
            functions.keySet().retainAll(names.globals);
            return Optional.of(new Members(new TreeSet<>(names.globals), names.isComplete(), functions));
        } catch (IOException | SyntaxException e) {
            return Optional.empty();
        }
    }

    /** The text of a name or of a chain of fields from one. That of anything else starts with no name. */
    static String path(Expr expression) {
        return switch (expression) {
            case Expr.Name name -> name.id();
            case Expr.Field field -> path(field.target()) + "." + field.key();
            default -> "";
        };
    }

    /** The function of a module that an expression is sure to name, or null. */
    @Nullable
    FunctionSyntax function(Expr.Field member) {
        Members module = modules.get(path(member.target()));
        return module == null || stored.contains(path(member))
                ? null
                : module.functions().get(member.key());
    }

    void check() {
        for (Expr.Field field : subject.nodes.expressions(Expr.Field.class)) {
            String name = path(field.target());
            Members module = modules.get(name);
            if (module == null || stored.contains(path(field))) {
                continue;
            }
            String missing = "module '" + name + "' has no member '" + field.key() + "'";
            if (UnusedNames.isPrivate(field.key())) {
                subject.report(
                        Code.MISSING_MEMBER,
                        field.span(),
                        missing + Subject.DASH + "a name that starts with '_' stays inside its module");
            } else if (module.isComplete() && !module.names().contains(field.key())) {
                String near = NearNames.closest(
                        field.key(),
                        module.names().stream()
                                .filter(member -> !UnusedNames.isPrivate(member))
                                .toList());
                subject.report(
                        Code.MISSING_MEMBER,
                        field.span(),
                        missing + (near == null ? "" : " (did you mean '" + name + "." + near + "'?)"));
            }
        }
    }
}
