package org.eigenscript.tools.lint;

import java.util.List;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Subjects;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Reading;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.UnaryOperator;
import org.eigenscript.vm.modules.ModuleFinder;

/** Finds single forms that meant something else in release 0.1.0. */
final class Upgrades {
    static final Set<String> REMOVED = Set.of("arena_mark", "arena_reset", "arena_stats", "free_val");

    private Upgrades() {}

    static void check(Subject subject, Host host, LoadedNames loaded) {
        for (Expr expression : subject.nodes.expressions()) {
            if (expression instanceof Expr.Unary unary) {
                negation(subject, unary);
            } else if (expression instanceof Expr.Call call
                    && call.callee() instanceof Expr.Name callee
                    && isPredefined(subject, loaded, callee)) {
                call(subject, call, callee.id());
            } else if (expression instanceof Expr.Name name
                    && REMOVED.contains(name.id())
                    && isPredefined(subject, loaded, name)) {
                subject.report(
                        Code.REMOVED_BUILTIN,
                        name.span(),
                        "there is no '" + name.id() + "'" + Subject.DASH
                                + "delete the call: memory is freed when its last reference goes");
            }
        }
        imports(subject, host);
    }

    private static boolean isPredefined(Subject subject, LoadedNames loaded, Expr.Name name) {
        return !subject.binds(name.id()) && !loaded.globals.contains(name.id());
    }

    /** An operand in parentheses ends before the negation does. */
    private static void negation(Subject subject, Expr.Unary unary) {
        if (unary.operator() == UnaryOperator.NOT
                && unary.operand() instanceof Expr.Binary operation
                && operation.operator() != BinaryOperator.IN
                && operation.span().end() == unary.span().end()) {
            String symbol = operation.operator().symbol();
            subject.report(
                    Code.NEGATED_OPERATION,
                    unary.span(),
                    "'not a " + symbol + " b' means 'not (a " + symbol + " b)', and before 0.2.0 meant '(not a) "
                            + symbol + " b'" + Subject.DASH + "add the parentheses that you mean");
        }
    }

    private static void call(Subject subject, Expr.Call call, String name) {
        if (Reading.named(name) != null && !Bindings.isReading(call)) {
            subject.report(Code.OBSERVED_VALUE, call.span(), Subjects.needsName(name + " of"));
        } else if (name.equals("channel")
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Expr.Num capacity
                && capacity.value() == 0) {
            subject.report(
                    Code.UNBUFFERED_CHANNEL,
                    call.span(),
                    "'channel of 0' holds nothing, so each send waits for a receiver" + Subject.DASH
                            + "write 'channel of null' for the 64 places that it had before 0.2.0");
        }
    }

    private static void imports(Subject subject, Host host) {
        ModuleFinder finder = new ModuleFinder(host);
        finder.setScript(subject.source);
        String script = host.realPath(subject.source.name());
        String above = script.substring(0, script.lastIndexOf('/') + 1) + "../";
        for (Stmt.Import module : subject.nodes.statements(Stmt.Import.class)) {
            String file = ModuleFinder.fileOf(module.module());
            for (String path : List.of(file, above + file, "lib/" + file, above + "lib/" + file)) {
                if (host.isFile(path) && finder.findModule(module.module(), subject.source) == null) {
                    subject.report(
                            Code.IMPORT_OUT_OF_REACH,
                            module.span(),
                            "'import " + module.module() + "' does not find '" + host.realPath(path)
                                    + "': it searches neither the working directory nor the folder above this file"
                                    + Subject.DASH + "move the module beside this file, put an 'eigs.json' in the"
                                    + " project's top folder, or add the module's folder to EIGS_PATH");
                    break;
                }
            }
        }
    }
}
