package org.eigenscript.tools.lint;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In each program, a rule must fire on the lines that end in {@code # !}, once each, and on no others. */
class RulesTest {
    @TempDir
    Path folder;

    private List<Finding> findings(Code code, String program) throws IOException {
        List<Finding> all = new Project(folder).lint("main.eigs", program);
        if (code != Code.PARSE_ERROR) {
            assertTrue(all.stream().noneMatch(finding -> finding.code() == Code.PARSE_ERROR), all::toString);
        }
        return all.stream().filter(finding -> finding.code() == code).toList();
    }

    private void check(Code code, String program) throws IOException {
        List<String> lines = program.lines().toList();
        List<Integer> marked = IntStream.rangeClosed(1, lines.size())
                .filter(line -> lines.get(line - 1).endsWith("# !"))
                .boxed()
                .toList();
        assertEquals(marked, findings(code, program).stream().map(Finding::line).toList(), program);
    }

    @Test
    void parseErrors() throws IOException {
        check(Code.PARSE_ERROR, "x is 1\ny is @ # !\n");
        check(Code.PARSE_ERROR, "x is 1\n");
    }

    @Test
    void emptyBlocksAndAssignmentInAConditionAreParseErrors() throws IOException {
        for (String header : List.of("if x:", "loop while x:", "for i in x:", "define f:", "try:")) {
            check(Code.PARSE_ERROR, header + "\nx # !\n");
        }
        check(Code.PARSE_ERROR, "try:\n    x\ncatch e:\nx # !\n");
        check(Code.PARSE_ERROR, "if x is 1: # !\n    x\n");
    }

    @Test
    void compileErrors() throws IOException {
        check(Code.COMPILE_ERROR, "for i in []:\n    break\ncontinue # !\n");
        check(Code.COMPILE_ERROR, "for i in []:\n    break\n");
    }

    @Test
    void undefinedNamesFollowTheScopes() throws IOException {
        check(Code.UNDEFINED_NAME, """
                define outer(a, b is a) as:
                    inside is late + b
                    for i in a:
                        print of i
                    return (c) => inside + i + c
                define other() as:
                    return inside # !
                late is [k for k in [1]]
                print of c # !
                for item in late:
                    local mine is item
                    escaped is mine
                print of [escaped, __loop_exit__, report_value of late, eigen_generate]
                print of item # !
                print of mine # !
                try:
                    import stats
                    [p, q] is stats.anything
                catch:
                    print of [err, p]
                print of f"{what is q at nowhere}" # !
                """);
    }

    @Test
    void anUndefinedNameGetsASuggestionOneEditAway() throws IOException {
        List<String> messages =
                findings(Code.UNDEFINED_NAME, "width is 1\nab is [widh, widths, prinz, wdith, ac]\n").stream()
                        .map(finding -> finding.message().replaceFirst(".*any path", ""))
                        .toList();
        assertEquals(
                List.of(" (did you mean 'width'?)", " (did you mean 'width'?)", " (did you mean 'print'?)", "", ""),
                messages);
    }

    @Test
    void loadedFilesSupplyNamesAtAnyRemove() throws IOException {
        Project project = new Project(folder);
        project.write("first.eigs", "load_file of \"second.eigs\"\n");
        project.write("second.eigs", "load_file of \"first.eigs\"\ndefine deep:\n    hidden is 1\n");
        check(Code.UNDEFINED_NAME, """
                load_file of "first.eigs"
                load_file of "lib/stats.eigs"
                print of [deep, median]
                print of hidden # !
                """);
    }

    @Test
    void unknownCodeMayBindAnyName() throws IOException {
        new Project(folder).write("broken.eigs", "(");
        for (String unknown : List.of(
                "run is eval", "load_file of path", "load_file of \"missing.eigs\"", "load_file of \"broken.eigs\"")) {
            check(Code.UNDEFINED_NAME, unknown + "\nprint of anything\n");
        }
    }

    @Test
    void aFragmentSeesTheNamesOfItsComposer() throws IOException {
        new Project(folder).write("app.eigs", "theme is 1\n");
        check(Code.UNDEFINED_NAME, "# lint: loaded-by app.eigs\nprint of theme\nprint of other # !\n");
        check(Code.UNDEFINED_NAME, "# lint: loaded-by missing.eigs\nprint of other\n");
    }

    @Test
    void unusedVariables() throws IOException {
        check(Code.UNUSED_VARIABLE, """
                idle is 1 # !
                idle is 2
                _scratch is 1
                count is 0
                count += 1
                fallback is 1
                import stats # !
                define offered(a is fallback) as:
                    inner is a
                try: # !
                    define conditional: # !
                        return 1
                catch problem:
                    print of 1
                """);
    }

    @Test
    void unusedParameters() throws IOException {
        check(Code.UNUSED_PARAMETER, """
                define f(a, b) as: # !
                    define g(c) as: # !
                        return a
                define h(_a, n, b, c is b) as:
                    return (d) => c
                """);
    }

    @Test
    void unreachableCode() throws IOException {
        check(Code.UNREACHABLE, """
                define f(a) as:
                    if a:
                        return 1
                    return 2
                    if a: # !
                        print of a
                    print of a
                """);
    }

    @Test
    void duplicateKeys() throws IOException {
        check(Code.DUPLICATE_KEY, """
                print of {
                    "a": {"a": 1, "b": 2},
                    "b": 2,
                    "a": 3, # !
                }
                """);
    }

    @Test
    void assignmentsToBuiltins() throws IOException {
        check(Code.BUILTIN_ASSIGNED, """
                len is 1 # !
                length is 1
                define f(type) as:
                    local trajectory is type # !
                """);
    }

    @Test
    void definitionsOfBuiltins() throws IOException {
        check(Code.BUILTIN_DEFINED, "define len: # !\n    return 1\ndefine size:\n    return 1\n");
    }

    @Test
    void ambiguousLoops() throws IOException {
        check(Code.AMBIGUOUS_LOOP, """
                loop while not converged: # !
                    x is x / 2
                    if x:
                        steps += 1
                loop while not converged:
                    x is x / 2
                    x is x / 2
                    unobserved:
                        steps += 1
                loop while not (converged of x):
                    x is x / 2
                    steps += 1
                """);
    }

    @Test
    void overwrittenFunctions() throws IOException {
        check(Code.FUNCTION_OVERWRITTEN, """
                total is 0
                define step:
                    total is 1
                define _cache:
                    _cache is 1
                define careless:
                    if n:
                        step is 2 # !
                define declared:
                    local step is 1
                    step is 2
                define parameter(step):
                    step is 2
                define pinned:
                    step is 2
                    return () => step
                """);
    }

    @Test
    void barePredicates() throws IOException {
        check(Code.BARE_PREDICATE, """
                loop while not converged:
                    if diverging: # !
                        break
                print of (stable of x)
                print of (stable of [x, 0.1])
                check is () => improving # !
                """);
    }

    @Test
    void oneItemArgumentLists() throws IOException {
        check(Code.ONE_ITEM_ARGUMENTS, """
                len of [x] # !
                [x] |> d.f # !
                len of ([x])
                len of [x, y]
                len of []
                len of [x for x in y]
                """);
    }

    @Test
    void misspelledErrorKinds() throws IOException {
        check(Code.MISSPELLED_KIND, """
                try:
                    f of 1
                catch e:
                    e.kind == "limits" # !
                    "PARSE" != e.kind # !
                    e.kind == "limit"
                    e.kind == "out_of_stock"
                    e.message == "limits"
                    other.kind == "limits"
                    try:
                        f of 2
                    catch e:
                        e.kind == "valve" # !
                e.kind == "limits"
                """);
    }

    @Test
    void discardedQueries() throws IOException {
        check(Code.DISCARDED_QUERY, """
                if x:
                    how is "slowly" # !
                prev of x # !
                observe of x # !
                observe of (x + 1)
                print of (observe of x)
                ask is () => how is x
                """);
    }

    @Test
    void idleUnobservedBlocks() throws IOException {
        check(Code.IDLE_UNOBSERVED, """
                unobserved: # !
                    if d.a:
                        xs[0] += d.a
                unobserved:
                    d.a is 1
                    x is 1
                unobserved:
                    d.a is f of 1
                unobserved:
                    for i in xs:
                        d.a is i
                unobserved:
                    d.a
                """);
    }

    @Test
    void functionsThatTheLibraryHas() throws IOException {
        String median = "define median:\n    return 1\n";
        check(Code.LIBRARY_FUNCTION, "define median: # !\n    return 1\ndefine mine:\n    return 1\n");
        check(Code.LIBRARY_FUNCTION, "import stats\n" + median);
        assertEquals(List.of(), new Project(folder).lint("lib/stats.eigs", median));
    }

    @Test
    void tooManyArguments() throws IOException {
        check(Code.TOO_MANY_ARGUMENTS, """
                define pair(a, b is 1):
                    return a
                define single(a):
                    return a
                define rebound(a, b):
                    return (rebound) => 1
                pair of [1, 2, 3] # !
                pair of [1, 2]
                pair of ([1, 2, 3])
                single of [1, 2, 3]
                rebound of [1, 2, 3]
                """);
    }

    @Test
    void localInOnlySomeBranches() throws IOException {
        check(Code.PARTLY_LOCAL, """
                mode is 0
                define leaks:
                    if n:
                        local mode is 1
                        local fresh is 1
                    elif n > 1:
                        mode is 2 # !
                        fresh is 2
                    else:
                        local mode is 3
                        mode is 4
                define declared:
                    local mode is 0
                    if n:
                        local mode is 1
                    else:
                        mode is 2
                define pinned:
                    if n:
                        local mode is 1
                    else:
                        mode is 2
                    return () => mode
                define deliberate:
                    if n:
                        mode is 1
                    else:
                        mode is 2
                """);
    }

    @Test
    void blockVariablesAreUndefinedOutside() throws IOException {
        check(Code.UNDEFINED_NAME, """
                xs is [x for x in [1] if x]
                ys is [y for y in y] # !
                define f() as:
                    try:
                        e # !
                    catch e:
                        return () => e
                    return x # !
                """);
    }

    @Test
    void mixedTrajectories() throws IOException {
        check(Code.MIXED_TRAJECTORY, """
                define scan(fleet, game, losses, scale) as:
                    for ship in fleet:
                        speed is -ship.speed * scale
                        report of speed # !
                        total is total + ship.speed
                        energy is game.energy
                        local own is energy
                        [report of total, report of energy, report of own]
                    report of speed
                    i is 0
                    loop while not converged of [q, 0.1]: # !
                        q is fleet[i][2]
                        [a, b] is fleet[i + 1]
                        ship is fleet[i]
                        fuel is ship.fuel
                        loss is losses[i]
                        trajectory of b # !
                        stable of fuel # !
                        stable of loss
                        i += 1
                for k in [1]:
                    local fresh is k
                    local solved is k
                    loop while not converged of solved:
                        solved /= 2
                    report of fresh # !
                """);
    }

    @Test
    void negatedOperations() throws IOException {
        check(Code.NEGATED_OPERATION, """
                not a == b # !
                not (a) + (b) # !
                not (a == b)
                (not a) == b
                not a and b
                not f of x
                """);
    }

    @Test
    void endedVariables() throws IOException {
        check(Code.ENDED_VARIABLE, """
                problem is null
                total is 0
                try:
                    1
                catch problem:
                    print of problem
                print of problem # !
                [x for x in [1]]
                [x for x in [2]]
                x is 1
                print of x
                define f(v) as:
                    if v:
                        return [v for v in v]
                    elif v > 1:
                        [v for v in v]
                    else:
                        print of v
                    v += 1 # !
                    total is [total for total in v] # !
                define g(v) as:
                    local total is 0
                    total is [total for total in v]
                """);
    }

    @Test
    void removedBuiltins() throws IOException {
        String program = """
                arena_mark of null # !
                define free_val(x) as:
                    return x
                free_val of 1
                """;
        check(Code.REMOVED_BUILTIN, program);
        assertEquals(List.of(), findings(Code.UNDEFINED_NAME, program));
    }

    @Test
    void testsForFailure() throws IOException {
        check(Code.TESTED_FOR_FAILURE, """
                define load(path) as:
                    text is read_text of path
                    if text == "": # !
                        return null
                    text is trim of text
                    if text == "" or not write_text of [path, text]: # !
                        return (read_bytes of path) or [] # !
                    if mkdir of path: # !
                        return null == linalg.mat_inverse of text # !
                    return (read_text of path) == "done"
                define careful(path) as:
                    try:
                        return (read_text of path) == ""
                    catch e:
                        return (file_exists of path) and (read_text of path) == ""
                """);
        Predefined predefined = new Predefined();
        assertTrue(FailureTests.FILE_CALLS.stream().allMatch(predefined::isBuiltin));
    }

    @Test
    void importsOutOfReach() throws IOException {
        Project project = new Project(folder);
        project.write("in_working_directory.eigs", "");
        project.write("app/above.eigs", "");
        project.write("app/src/beside.eigs", "");
        String program = "import in_working_directory\nimport above\nimport beside\nimport stats\nimport nowhere\n";
        List<Integer> lines = project.lint("app/src/main.eigs", program).stream()
                .filter(finding -> finding.code() == Code.IMPORT_OUT_OF_REACH)
                .map(Finding::line)
                .toList();
        assertEquals(List.of(1, 2), lines);
    }

    @Test
    void observedValues() throws IOException {
        check(Code.OBSERVED_VALUE, """
                define trajectory(a, b) as:
                    return a
                trajectory of [1, 2]
                observe of s.loss # !
                observe of s
                """);
    }

    @Test
    void unbufferedChannels() throws IOException {
        check(Code.UNBUFFERED_CHANNEL, "channel of 0 # !\nchannel of 8\nchannel of null\n");
    }

    @Test
    void missingMembers() throws IOException {
        new Project(folder).write("shop/cart.eigs", "size is 0\n_secret is 1\nload_file of \"more.eigs\"\n");
        new Project(folder).write("shop/more.eigs", "loaded is 1\n");
        new Project(folder).write("open.eigs", "eval of \"any is 1\"\n");
        check(Code.MISSING_MEMBER, """
                import shop.cart
                import stats as s
                import open
                import list
                print of [shop.cart.size, shop.cart.loaded, s.mean, open.any, shop.cart.added]
                print of shop.cart.sise # !
                print of shop.cart._secret # !
                print of s.meen # !
                shop.cart.added is 1
                print of ((list) => list.anything)
                """);
        assertTrue(findings(Code.MISSING_MEMBER, "import stats\nstats.meen")
                .getFirst()
                .message()
                .endsWith("(did you mean 'stats.mean'?)"));
    }

    @Test
    void tooFewArguments() throws IOException {
        new Project(folder).write("shapes.eigs", "define area(w, h) as:\n    return w * h\n");
        check(Code.TOO_FEW_ARGUMENTS, """
                import shapes
                define add(a, b, c is 0) as:
                    return a + b + c
                define lenient(a, b, c, unused) as:
                    if b == null:
                        return a + (c or 1)
                pair is [1, 2]
                add of [1, 2]
                add of pair # !
                add of [] # !
                lenient of 1
                shapes.area of 2 # !
                substr of ["text", 1] # !
                append of 1 # !
                append of pair
                print of []
                """);
        check(Code.TOO_FEW_ARGUMENTS, "substr is (a, b) => a\nsubstr of [1, 2]\n");
        check(Code.TOO_MANY_ARGUMENTS, "import shapes\nshapes.area of [1, 2, 3] # !\n");
    }

    @Test
    void aGlobalUsedAsAFunctionsOwn() throws IOException {
        check(Code.GLOBAL_OVERWRITTEN, """
                [total, found, position, count] is [0, 0, 0, 0]
                define add_up(xs) as:
                    total is 0 # !
                    for x in xs:
                        total += x
                define search() as:
                    found is [] # !
                    return found
                define careful() as:
                    local [total, count] is [0, 0]
                    total += 1
                    mine is 0
                    return mine
                define reset() as:
                    count is 0
                define swap() as:
                    print of found
                    found is 1
                    return found
                define parse() as:
                    position is 0
                    position += 1
                define advance() as:
                    position += 1
                """);
    }

    @Test
    void printingOnlyTheFirstOperand() throws IOException {
        check(
                Code.PRINTS_ONLY_PART,
                "print of 1 == 2 # !\nprint of 1 + 2 * 3 - 4 # !\nprint of (1 + 2)\nlen of [] + 1\n");
    }

    @Test
    void loopsAndImportsBindAllTheirNames() throws IOException {
        check(Code.UNDEFINED_NAME, """
                import stats as s
                import shop.cart
                for k, v in {}:
                    local [a, b] is v
                    print of [k, a, b, s, shop, {x: y for [x, z] in v for y in z if y}]
                print of a # !
                print of v # !
                print of [1 for x in y for y in []] # !
                print of stats # !
                try:
                    print of f"{1:{width}}" # !
                finally:
                    print of (1 if nothing else 2) # !
                """);
        check(Code.NEGATED_OPERATION, "print of [1 not in [], not 1 in []]\n");
    }
}
