package org.eigenscript.compiler;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Packed;
import org.eigenscript.bytecode.SavedUnit;
import org.eigenscript.heap.Strings;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.NameSet;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/**
 * One text that parses, with its outline, which is what a scan of it shows: the files that it names and what it can observe.
 * If the outline was saved, the text is parsed only when its tree is wanted.
 */
public final class Unit extends FunctionFacts {
    public final Source source;
    public final Needs needs = new Needs();
    public final Set<String> imports = new NameSet();
    public final Set<String> loadedPaths = new NameSet();

    /** The names that the unit may look up and that may be builtins. */
    public final Set<String> builtins = new NameSet();

    /** Whether it was read before any code ran, so that all code records what it asks for. */
    public boolean isForeseen;

    /** Whether it has an {@code eval} of a literal with a predicate. */
    boolean evaluatesPredicate;

    final Library library;
    final @Nullable SavedUnit saved;

    private final boolean isScript;
    private List<Stmt> body = List.of();
    private @Nullable Facts top;

    /** By the offset at which a function starts, since an object's first identity hash is slow. */
    private final Map<Integer, Facts> functions = new HashMap<>();

    private boolean hasSaturatedLiteral;

    /** Throws {@link SyntaxException} if the text does not parse, or breaks a rule that the grammar does not hold. */
    public Unit(Source source, UnitKind kind, Library library) {
        this(source, kind, library, null);
    }

    /** The same, taking what it can from what is saved about the text, and adding the rest to that. */
    public Unit(Source source, UnitKind kind, Library library, @Nullable SavedUnit saved) {
        this.source = source;
        this.library = library;
        this.saved = saved;
        isScript = kind == UnitKind.SCRIPT;
        Packed outline = saved == null ? null : saved.outline();
        if (outline != null) {
            readOutline(new Packed.Reader(outline));
            return;
        }
        for (String name : top().mentioned) {
            if (library.mayBind(name)) {
                builtins.add(name);
            }
        }
        if (saved != null) {
            saved.setOutline(packOutline());
        }
    }

    private Unit(Source source, Library library) {
        this.source = source;
        this.library = library;
        saved = null;
        isScript = true;
    }

    /** Throws {@link SyntaxException} if a parsed text breaks a rule that the grammar does not hold. */
    public static void check(Source source, List<Stmt> body, Library library) {
        new Unit(source, library).new Scan().block(body);
    }

    private Packed packOutline() {
        Packed.Writer out = new Packed.Writer();
        PackedNeeds.write(out, needs);
        out.strings(imports);
        out.strings(loadedPaths);
        out.strings(builtins);
        out.flag(hasSaturatedLiteral);
        return out.finish();
    }

    private void readOutline(Packed.Reader in) {
        PackedNeeds.read(in, needs);
        in.strings(imports);
        in.strings(loadedPaths);
        in.strings(builtins);
        hasSaturatedLiteral = in.flag();
    }

    /** The facts of the top level. The first call parses the text, which adds nothing to an outline that was saved. */
    Facts top() {
        if (top == null) {
            body = Parser.parse(source, new StopCheck(library));
            new Scan().block(body);
            Facts facts = new Facts(this, body);
            LastAssignments.analyse(this, facts, List.of(), body, isScript);
            needs.read.addAll(facts.read);
            for (Facts function : functions.values()) {
                needs.readsInFunction |= !function.read.isEmpty();
            }
            noteRebound(facts);
            top = facts;
        }
        return top;
    }

    List<Stmt> body() {
        top();
        return body;
    }

    /** The function that starts at an offset. */
    FunctionSyntax function(int start) {
        top();
        return Objects.requireNonNull(Objects.requireNonNull(functions.get(start)).syntax);
    }

    /** Writes what {@link UnobservedFunctions} has marked, which it can have only in a text that is parsed. */
    void writeUnobservedFunctions(Packed.Writer out) {
        out.flag(top != null && top.skipsRecording);
        for (Map.Entry<Integer, Facts> function : functions.entrySet()) {
            if (function.getValue().skipsRecording) {
                out.number(function.getKey());
            }
        }
    }

    /** A name that this text, run by {@code eval} from a chunk, would find or bind among that chunk's own variables. */
    public @Nullable String nameThatNeedsScopeOf(Chunk caller) {
        boolean isFunction = !caller.signature.name().equals(Compiler.UNIT_NAME);
        for (String name : top().mentioned) {
            if (caller.names.has(name)
                    || findsByName(caller, name)
                    || (isFunction && top().bound.contains(name))) {
                return name;
            }
        }
        return null;
    }

    private static boolean findsByName(Chunk chunk, String name) {
        int[] code = chunk.code;
        for (int pc = 0; pc < code.length; pc += Op.at(code, pc).length(code, pc)) {
            if (Op.at(code, pc) == Op.FIND_CELL
                    && Strings.text(chunk.constants[Operand.constantIndex(code[pc + 3])])
                            .equals(name)) {
                return true;
            }
        }
        return false;
    }

    /** The names that its top level reads or writes, and that its functions may. */
    public Set<String> mentionedNames() {
        return top().mentioned;
    }

    /** Whether a number literal was too large, which counts as an overflow even if it never runs. */
    public boolean hasSaturatedLiteral() {
        return hasSaturatedLiteral;
    }

    @Override
    void checkStop() {
        library.checkStop();
    }

    @Override
    Facts facts(FunctionSyntax function) {
        Facts facts = functions.get(function.span().start());
        if (facts == null) {
            facts = new Facts(this, function);
            LastAssignments.analyse(this, facts, function.parameters(), function.body(), false);
            noteRebound(facts);
            functions.put(function.span().start(), facts);
        }
        return facts;
    }

    private void noteRebound(Facts facts) {
        noteRebound(facts.bound);
        noteRebound(facts.blockVariables);
    }

    private void noteRebound(NameSet names) {
        needs.bindsDispatch |= names.contains(BuiltinNames.DISPATCH);
        for (String name : names) {
            if (library.runsNoScript(name)) {
                needs.rebound.add(name);
            }
        }
    }

    static boolean isTemporal(Expr.Interrogative asked) {
        return asked.question() == Question.PREV || asked.atLine() != null || asked.whenOrdinal() != null;
    }

    static boolean needsTrajectory(Expr.Interrogative asked) {
        return switch (asked.question()) {
            case WHERE, WHY, HOW -> true;
            case WHEN -> !isTemporal(asked);
            case WHAT, WHO, PREV -> false;
        };
    }

    /** Not a lambda, whose first use costs start-up time. */
    private record StopCheck(Library library) implements Runnable {
        @Override
        public void run() {
            library.checkStop();
        }
    }

    /** One walk over the whole text, for the facts that belong to no function in particular. */
    private final class Scan implements Walk.Visitor {
        private boolean inLoop;

        /** The imports without {@code as}, and one of them for each folder that they pass through. */
        private final Set<String> modules = new NameSet();

        private final Map<String, String> folders = new HashMap<>();

        void block(List<Stmt> statements) {
            for (int i = 0; i < statements.size(); i++) {
                Stmt statement = statements.get(i);
                if (i < statements.size() - 1 && statement instanceof Stmt.Evaluate discarded) {
                    refuseDiscardedQuestion(discarded.value());
                }
                statement(statement);
            }
        }

        /** {@code what is 5} reads like an assignment, and would silently be none. */
        private void refuseDiscardedQuestion(Expr value) {
            if (value instanceof Expr.Interrogative asked && asked.question() != Question.PREV) {
                throw SyntaxException.compile(
                        asked.span().line(),
                        Bytes.fromPlatform("'" + asked.question().name().toLowerCase(Locale.ROOT)
                                + " is ...' is an interrogative, not an assignment — question words cannot be assigned"
                                + " with 'is', and this statement's result is discarded"));
            }
        }

        @Override
        public void statement(Stmt statement) {
            library.checkStop();
            switch (statement.kind()) {
                case BREAK, CONTINUE -> {
                    if (!inLoop) {
                        String word = statement.kind() == Stmt.Kind.BREAK ? "break" : "continue";
                        throw SyntaxException.compile(statement.span().line(), "'" + word + "' outside a loop");
                    }
                }
                case IMPORT -> module((Stmt.Import) statement);
                case DEFINE -> function(((Stmt.Define) statement).function());
                case LOOP -> loop(((Stmt.Loop) statement).condition(), ((Stmt.Loop) statement).body());
                case FOR -> loop(((Stmt.For) statement).source(), ((Stmt.For) statement).body());
                case IF -> arms(((Stmt.If) statement).arms());
                case MATCH -> {
                    expression(((Stmt.Match) statement).subject());
                    arms(((Stmt.Match) statement).arms());
                }
                case TRY -> {
                    block(((Stmt.Try) statement).body());
                    block(((Stmt.Try) statement).handler());
                }
                case FINALLY -> {
                    block(((Stmt.Finally) statement).body());
                    block(((Stmt.Finally) statement).cleanup());
                }
                case UNOBSERVED -> block(((Stmt.Unobserved) statement).body());
                default -> Walk.children(statement, this);
            }
        }

        /** One name cannot stand for a module and for a folder. */
        private void module(Stmt.Import statement) {
            String module = statement.module();
            imports.add(module);
            if (statement.alias() != null) {
                return;
            }
            modules.add(module);
            String both = folders.containsKey(module) ? module : null;
            for (int dot = module.indexOf('.'); dot >= 0; dot = module.indexOf('.', dot + 1)) {
                String folder = module.substring(0, dot);
                folders.put(folder, module);
                both = modules.contains(folder) ? folder : both;
            }
            if (both != null) {
                throw SyntaxException.compile(
                        statement.span().line(),
                        "'import " + both + "' and 'import " + folders.get(both) + "' both bind '" + both
                                + "': give one of them another name with 'as'");
            }
        }

        private void arms(List<Stmt.Arm> arms) {
            for (Stmt.Arm arm : arms) {
                if (arm.test() != null) {
                    expression(arm.test());
                }
                block(arm.body());
            }
        }

        private void loop(Expr header, List<Stmt> statements) {
            expression(header);
            blockIn(true, statements);
        }

        private void function(FunctionSyntax function) {
            for (FunctionSyntax.Parameter parameter : function.parameters()) {
                if (parameter.fallback() != null) {
                    expression(parameter.fallback());
                }
            }
            blockIn(false, function.body());
        }

        private void blockIn(boolean loop, List<Stmt> statements) {
            boolean outer = inLoop;
            inLoop = loop;
            block(statements);
            inLoop = outer;
        }

        @Override
        public void expression(Expr expression) {
            library.checkStop();
            switch (expression.kind()) {
                case NUM -> hasSaturatedLiteral |= ((Expr.Num) expression).saturated();
                case NAME -> needs.mention(((Expr.Name) expression).id());
                case PREDICATE -> needs.anyPredicate = true;
                case CALL -> call((Expr.Call) expression);
                case INTERROGATIVE -> interrogative((Expr.Interrogative) expression);
                default -> Walk.children(expression, this);
            }
        }

        private void call(Expr.Call call) {
            String path = Facts.literalPath(call);
            if (path != null) {
                loadedPaths.add(path);
            } else if (Facts.runsUnknownCode(call)) {
                needs.unknownCode = true;
                foresee(call);
                for (Expr argument : call.arguments()) {
                    expression(argument);
                }
            } else {
                Walk.children(call, this);
            }
        }

        /** What an {@code eval} of a literal will ask is known now. */
        private void foresee(Expr.Call call) {
            if (call.arguments().size() != 1 || !(call.arguments().get(0) instanceof Expr.Str literal)) {
                return;
            }
            try {
                // Taken as a script, its own top level does not count: the analysis of the calling code covers that.
                Needs inner = new Unit(Source.of(source.name(), literal.value()), UnitKind.SCRIPT, library).needs;
                needs.everything |= inner.everything;
                needs.read.addAll(inner.read);
                evaluatesPredicate |= inner.anyPredicate;
            } catch (SyntaxException e) {
                // It is reported if the call is ever made.
            }
        }

        private void interrogative(Expr.Interrogative asked) {
            if (asked.subject() instanceof Expr.Name subject) {
                if (isTemporal(asked)) {
                    needs.remember(subject.id(), asked.whenOrdinal() != null, needsTrajectory(asked));
                }
            } else if (asked.whenOrdinal() != null) {
                throw SyntaxException.compile(asked.span().line(), "'when <n>' requires a variable name");
            }
            Walk.children(asked, this);
        }
    }
}
