package org.eigenscript.repl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.eigenscript.tools.catalog.Api;

/** The parameters and comments of the functions in one source, which their bytecode does not keep. */
final class Definitions implements Walk.Visitor {
    private record Header(String name, List<String> parameters) {}

    private final List<Header> headers = new ArrayList<>();
    private final List<Api.Function> documented;

    Definitions(Source source) {
        documented = Api.read(source).functions();
        try {
            Parser.parse(source).forEach(this::statement);
        } catch (SyntaxException notFromText) {
            // A function that was built from bytecode has no headers to read.
        }
    }

    /** A question mark follows each that has a default. They are nameless if several headers fit and disagree. */
    List<String> parameters(Signature signature) {
        List<List<String>> fitting = headers.stream()
                .filter(header -> header.name().equals(signature.name()))
                .map(Header::parameters)
                .filter(parameters -> parameters.size() == signature.arity())
                .distinct()
                .toList();
        return fitting.size() == 1 ? fitting.getFirst() : Collections.nCopies(signature.arity(), "_");
    }

    String doc(String name) {
        Api.Function function = Names.find(documented, name);
        return function == null ? "" : function.doc();
    }

    @Override
    public void statement(Stmt statement) {
        if (statement instanceof Stmt.Define define) {
            add(define.function());
        } else {
            Walk.children(statement, this);
        }
    }

    @Override
    public void expression(Expr expression) {
        if (expression instanceof Expr.Lambda lambda) {
            add(lambda.function());
        } else {
            Walk.children(expression, this);
        }
    }

    private void add(FunctionSyntax function) {
        List<String> parameters = function.parameters().stream()
                .map(parameter -> parameter.name() + (parameter.fallback() == null ? "" : "?"))
                .toList();
        headers.add(new Header(function.name(), parameters));
        function.body().forEach(this::statement);
    }
}
