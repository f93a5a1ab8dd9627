package org.eigenscript.vm.diagnostics;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.syntax.ForeignSyntax;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** What stands between an uncaught error's first line and its trace: the underlined source, and advice. */
final class ErrorExcerpt {
    private static final String UNDEFINED = "undefined variable '";
    private static final String NO_MODULE = "import: module '";

    private ErrorExcerpt() {}

    static String of(Vm vm, Raised error, Source source, Chunk chunk, int pc) {
        String name = undefinedName(error);
        int line = chunk.line(pc);
        int column = chunk.column(pc);
        ErrorSite site = new ErrorSite(source, Op.at(chunk.code, pc), line, column, name);
        Advice advice = new Advice(vm, site);
        String help = null;
        if (name != null) {
            help = advice.onUndefined(name, source);
        } else if (Op.at(chunk.code, pc) == Op.IMPORT && error.text().startsWith(NO_MODULE)) {
            String rest = error.text().substring(NO_MODULE.length());
            help = advice.onMissingModule(rest.substring(0, rest.indexOf('\'')), source);
        } else if (error.kind() == ErrorKind.TYPE_MISMATCH && !error.carriesValue()) {
            help = advice.onMismatch(error.text());
        } else if (error.kind() == ErrorKind.VALUE) {
            help = advice.onTooManyArguments(error.text());
        }
        Span span = site.span;
        return (span == null ? source.excerpt(line, column) : source.excerpt(line, column, span.start(), span.end()))
                + ForeignSyntax.helpLine(help);
    }

    private static @Nullable String undefinedName(Raised error) {
        String text = error.text();
        return error.kind() == ErrorKind.UNDEFINED_NAME && text.startsWith(UNDEFINED)
                ? text.substring(UNDEFINED.length(), text.length() - 1)
                : null;
    }
}
