package org.eigenscript.tools.lint;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** The globals of a file together with those of the files that it loads, or that load it, at any remove. */
final class LoadedNames {
    final Set<String> globals = new HashSet<>();

    private final ModuleFinder finder;
    private final Set<String> seen = new HashSet<>();
    private final Deque<String> waiting = new ArrayDeque<>();
    private boolean complete = true;

    LoadedNames(Host host, Source file, List<Stmt> body, List<String> composers) {
        finder = new ModuleFinder(host);
        finder.setScript(file);
        for (String path : composers) {
            follow(finder.findFile(path, null));
        }
        add(file, body);
        while (complete && !waiting.isEmpty()) {
            try {
                Source source = finder.read(waiting.remove());
                add(source, Parser.parse(source));
            } catch (IOException | SyntaxException e) {
                complete = false;
            }
        }
    }

    /** False when some code cannot be read here, so that any name may be bound. */
    boolean isComplete() {
        return complete;
    }

    /** The names that outlive the top-level code of a file. */
    static Set<String> globalsOf(List<Stmt> body) {
        Set<String> names = new HashSet<>(Bindings.innermost(body));
        for (Stmt statement : Nodes.outsideFunctions(body).statements()) {
            if (statement instanceof Stmt.Assign assign && !assign.local()) {
                names.add(assign.target().id());
            } else if (statement instanceof Stmt.Destructure pattern && !pattern.local()) {
                pattern.targets().forEach(target -> names.add(target.id()));
            }
        }
        return names;
    }

    private void add(Source source, List<Stmt> body) {
        globals.addAll(globalsOf(body));
        Nodes nodes = Nodes.of(body);
        List<String> paths = nodes.expressions(Expr.Call.class).stream()
                .map(Bindings::literalPath)
                .filter(Objects::nonNull)
                .toList();
        long mentions = nodes.expressions(Expr.Name.class).stream()
                .filter(name -> Bindings.runsCode(name.id()))
                .count();
        // Each literal path accounts for one mention; any other runs code that is not known here.
        complete &= mentions == paths.size();
        for (String path : paths) {
            follow(finder.findFile(path, source));
        }
    }

    private void follow(@Nullable String file) {
        if (file == null) {
            complete = false;
        } else if (seen.add(file)) {
            waiting.add(file);
        }
    }
}
