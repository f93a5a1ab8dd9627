package org.eigenscript.tools.lint;

import java.util.HashSet;
import java.util.Set;
import org.eigenscript.syntax.tree.Stmt;

/** Finds names that a program takes over from a builtin or from a standard module. */
final class Shadowing {
    private Shadowing() {}

    static void check(Subject subject, Predefined predefined) {
        for (Stmt.Assign assign : subject.nodes.statements(Stmt.Assign.class)) {
            String name = assign.target().id();
            if (predefined.isBuiltin(name)) {
                subject.report(Code.BUILTIN_ASSIGNED, assign.span(), shadows(name, "assignment"));
            }
        }
        Set<String> imported = new HashSet<>();
        subject.nodes.statements(Stmt.Import.class).forEach(module -> imported.add(module.module()));
        for (Stmt.Define define : subject.nodes.statements(Stmt.Define.class)) {
            String name = define.function().name();
            if (predefined.isBuiltin(name)) {
                subject.report(Code.BUILTIN_DEFINED, define.span(), shadows(name, "function definition"));
                continue;
            }
            String module = predefined.moduleOf(name);
            String file = "lib/" + module + ".eigs";
            if (module != null && !imported.contains(module) && !("/" + subject.source.name()).endsWith("/" + file)) {
                subject.report(
                        Code.LIBRARY_FUNCTION,
                        define.span(),
                        "define '" + name + "' shadows " + file + " '" + name + "' (import " + module + " to use it)");
            }
        }
    }

    private static String shadows(String name, String how) {
        return "'" + name + "' is a builtin" + Subject.DASH + how + " shadows it";
    }
}
