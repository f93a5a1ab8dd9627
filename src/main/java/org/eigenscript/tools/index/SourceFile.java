package org.eigenscript.tools.index;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** One version of a file, parsed as far as it can be, with its names resolved as far as the file itself settles them. */
public final class SourceFile {
    public final Source source;

    /** The text that the tree and the tokens are of. It differs from the source's only on lines with syntax errors. */
    public final String parsedText;

    public final List<Fault> faults = new ArrayList<>();
    public final List<Stmt> body;
    public final Tokens tokens;

    /** In the order of the text. */
    public final List<Occurrence> occurrences = new ArrayList<>();

    /** The names that its imports bind. */
    public final List<Occurrence> imports = new ArrayList<>();

    final Scope top;

    /** Each comes after those around it. */
    final List<Scope> scopes = new ArrayList<>();

    /** Its globals, and the other variables that may turn out to be another file's globals. */
    final List<Variable> reaching = new ArrayList<>();

    final Reflection reflection = new Reflection();

    SourceFile(Source source, Predicate<String> isBuiltin) {
        this.source = source;
        Source parsed = source;
        List<Stmt> tree;
        try {
            tree = Parser.parse(source);
        } catch (SyntaxException whole) {
            Recovery recovery = new Recovery(source);
            faults.addAll(recovery.faults.isEmpty() ? List.of(Fault.of(whole, source, 0)) : recovery.faults);
            parsed = Source.of(source.name(), recovery.mendedText());
            try {
                tree = Parser.parse(parsed);
            } catch (SyntaxException beyondRepair) {
                parsed = Source.of(source.name(), " ".repeat(source.text().length()));
                tree = List.of();
            }
        }
        body = tree;
        parsedText = parsed.text();
        tokens = new Tokens(Lexer.tokenize(parsed));
        top = new Scope(Scope.Kind.FILE, null, 0, parsedText.length(), null);
        new Resolver(this, top, isBuiltin).resolve();
    }

    public String name() {
        return source.name();
    }

    public String text() {
        return source.text();
    }

    /** Whether the user may change it: it is no standard module, and no part of an installed package. */
    boolean isOwn() {
        return !ModuleFinder.isBundled(source) && !ModuleFinder.isInPackage(source);
    }

    /** The literal paths that it passes to {@code load_file}. */
    public List<Expr.Str> loads() {
        return reflection.loads;
    }

    /** Whether the tree and the tokens are of the real text between two offsets, and not of a stub. */
    public boolean isParsed(int start, int end) {
        return faults.isEmpty() || parsedText.regionMatches(start, text(), start, end - start);
    }

    /** The occurrence that an offset is in or at the end of, or null. */
    public @Nullable Occurrence occurrenceAt(int offset) {
        int index = firstReaching(offset);
        return index < occurrences.size() && occurrences.get(index).start <= offset ? occurrences.get(index) : null;
    }

    public List<Occurrence> occurrencesIn(Span span) {
        return occurrences.subList(firstReaching(span.start()), firstReaching(span.end() + 1));
    }

    /** The index of the first occurrence that ends at or after an offset. */
    private int firstReaching(int offset) {
        int low = 0;
        int high = occurrences.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (occurrences.get(middle).end() < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** An occurrence of each variable in the scopes around an offset, by its name, the innermost first. */
    Map<String, Occurrence> visibleAt(int offset) {
        Scope innermost = top;
        for (Scope scope : scopes) {
            if (scope.depth > innermost.depth && holds(scope, offset)) {
                innermost = scope;
            }
        }
        Map<String, Occurrence> visible = new LinkedHashMap<>();
        for (Scope scope = innermost; scope != null; scope = scope.parent) {
            for (Variable variable : scope.variables.values()) {
                List<Occurrence> all = variable.root().occurrences;
                if (!all.isEmpty()) {
                    visible.putIfAbsent(variable.name, all.getFirst());
                }
            }
        }
        return visible;
    }

    /** Beyond the end of a block, a place that is indented under its header still belongs to it until other code comes. */
    private boolean holds(Scope scope, int offset) {
        if (offset <= scope.end) {
            return offset >= scope.start;
        }
        return scope.isIndented
                && tokens.indexFrom(scope.end) == tokens.indexFrom(offset)
                && indentAt(offset) > indentAt(scope.start);
    }

    private int indentAt(int offset) {
        int line = text().lastIndexOf('\n', offset - 1) + 1;
        int at = line;
        while (at < offset && (text().charAt(at) == ' ' || text().charAt(at) == '\t')) {
            at++;
        }
        return at - line;
    }
}
