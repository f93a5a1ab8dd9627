package org.eigenscript.vm.diagnostics;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.ForeignSyntax;
import org.eigenscript.syntax.NearNames;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.Subjects;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Reading;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/**
 * Guesses what the author of a failed expression meant. The frames are gone by the time an error is shown, so it goes
 * by the source, the globals and the imported modules. Each method gives null when it has no good guess.
 */
final class Advice {
    /** The keywords that parse as a variable when they are misspelt. */
    private static final List<String> LONE_KEYWORDS = List.of("return", "break", "continue", "null");

    private final Vm vm;
    private final ErrorSite site;

    Advice(Vm vm, ErrorSite site) {
        this.vm = vm;
        this.site = site;
    }

    @Nullable
    String onUndefined(String name, Source source) {
        if (site.locals.contains(name) || site.topLevel.contains(name)) {
            return "'" + name + "' is read before anything has given it a value";
        }
        if (site.blockVariables.contains(name)) {
            return "the variable of a comprehension or a 'catch' ends with it: assign '" + name
                    + "' to another name there";
        }
        if (Reading.named(name) != null) {
            return Subjects.needsName(name + " of");
        }
        for (Map.Entry<String, String> module : site.imports.entrySet()) {
            String path = module.getKey();
            if (TopLevel.field(TopLevel.module(vm, module.getValue()), name) != Value.UNBOUND) {
                return didYouMean(path + "." + name);
            }
            if (("." + module.getValue()).endsWith("." + name)) {
                return didYouMean(path);
            }
        }
        String habit = ForeignSyntax.ofName(name);
        if (habit != null) {
            return habit;
        }
        if (!name.startsWith("_") && Loader.of(vm).finder.findLibraryModule(name, source) != null) {
            return "'" + name + "' is a module: write 'import " + name + "' first";
        }
        List<String> known = new ArrayList<>(site.locals);
        known.addAll(site.topLevel);
        known.addAll(site.blockVariables);
        known.addAll(TopLevel.globalNames(vm));
        known.addAll(LONE_KEYWORDS);
        for (int id = 0; id < vm.builtins.count(); id++) {
            known.add(vm.builtins.name(id));
        }
        known.removeIf(other -> other.startsWith("_") && !name.startsWith("_"));
        String near = NearNames.closest(name, known);
        return near == null ? null : didYouMean(near);
    }

    @Nullable
    String onMissingModule(String name, Source source) {
        List<String> known = Loader.of(vm).finder.knownModules(source);
        // A file does not mean to import itself.
        known.removeIf(module -> ("/" + source.name()).endsWith("/" + module + ".eigs"));
        String near = NearNames.closest(name, known);
        return near == null ? null : didYouMean(near);
    }

    @Nullable
    String onMismatch(String message) {
        if (site.expression instanceof Expr.Binary operation
                && hasNullOnItsLeft(message)
                && operation.left() instanceof Expr.Call call
                && !call.bracketed()
                && call.span().start() == operation.span().start()
                && call.callee() instanceof Expr.Name callee) {
            String symbol = operation.operator().symbol();
            return "'of' binds more tightly than '" + symbol
                    + "', and this call gave null; to pass the whole value, write '" + callee.id() + " of (a " + symbol
                    + " b)'";
        }
        if (message.startsWith("cannot index dict")
                || message.startsWith("dict key must be")
                || message.contains("a dict's keys")) {
            String missing = message.endsWith("null") ? onMissingField() : null;
            return missing != null ? missing : "the keys of a dict are strings: write \"200\" for 200, or 'str of key'";
        }
        if (message.equals("destructuring requires a list, got str") && site.isLoop) {
            return "for a dict's keys and values, write 'for key, value in d'";
        }
        if (List.of(message.split(" ")).contains("null")) {
            return onMissingField();
        }
        if (message.startsWith("cannot access field") && site.expression instanceof Expr.Field field) {
            String habit = Loader.of(vm).builtin(field.key()) != Value.UNBOUND
                    ? "'" + field.key() + "' is a builtin: write '" + field.key() + " of ...'"
                    : ForeignSyntax.ofName(field.key());
            return habit == null ? null : "only dicts have fields; " + habit;
        }

        return null;
    }

    @Nullable
    String onTooManyArguments(String message) {
        if (site.expression instanceof Expr.Call call
                && message.startsWith("call passes " + call.arguments().size() + " arguments")) {
            return "the brackets after 'of' hold the arguments; to pass one list, put it in parentheses: 'of ([...])'";
        }
        return null;
    }

    private static boolean hasNullOnItsLeft(String message) {
        return message.contains(" null and ") || message.contains(" none and ");
    }

    /** Reading a missing field gives null, so the error comes from whatever uses it. */
    private @Nullable String onMissingField() {
        for (Expr.Field field : site.fieldOperands()) {
            long target = valueOf(field.target());
            boolean isKnown = Value.isDict(target);
            Collection<String> keys = isKnown ? TopLevel.fieldNames(target) : site.keys;
            if (keys.contains(field.key())) {
                continue;
            }
            String near = NearNames.closest(field.key(), keys);
            if (isKnown) {
                String path = path(field.target());
                return (site.imports.containsKey(path)
                                ? "module '" + path + "' has no member '"
                                : "'" + path + "' has no field '")
                        + field.key() + "'" + (near == null ? "" : "; " + didYouMean(path + "." + near));
            }
            if (near != null) {
                return "a missing field reads as null; for '" + field.key() + "', " + didYouMean(near);
            }
        }
        return null;
    }

    /** The value of a module, a global or a chain of fields from one; otherwise {@link Value#UNBOUND}. */
    private long valueOf(Expr expression) {
        if (expression instanceof Expr.Field field) {
            return TopLevel.field(valueOf(field.target()), field.key());
        }
        if (expression instanceof Expr.Name name) {
            long module = site.imports.containsKey(name.id())
                    ? TopLevel.module(vm, site.imports.get(name.id()))
                    : Value.UNBOUND;
            return module != Value.UNBOUND || site.locals.contains(name.id()) || site.blockVariables.contains(name.id())
                    ? module
                    : TopLevel.global(vm, name.id());
        }
        return Value.UNBOUND;
    }

    /** The text of an expression that {@link #valueOf} knows. */
    private static String path(Expr expression) {
        return expression instanceof Expr.Field field
                ? path(field.target()) + "." + field.key()
                : ((Expr.Name) expression).id();
    }

    private static String didYouMean(String name) {
        return "did you mean '" + name + "'?";
    }
}
