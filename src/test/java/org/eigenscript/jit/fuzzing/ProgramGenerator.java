package org.eigenscript.jit.fuzzing;

import java.util.ArrayList;
import java.util.List;

/**
 * Writes a valid, terminating program from a seed, aimed at what breaks a compiler that speculates: code gets hot on one
 * kind of value and then meets another. Errors are part of the plan; they are caught and printed.
 */
public final class ProgramGenerator {
    /** Ends a line without which the program might not end, or might fill the heap. */
    public static final String ESSENTIAL = "  # bound";

    /** Roughly how many statements one call of a generated function may run. */
    private static final int BUDGET = 400;

    private static final String PRELUDE = """
            define show(v) as:
                kind is type of v
                if kind == "num":
                    return f"{v}{choose of [v == 0 and (atan2 of [v, -1]) < 0, "-", ""]}"
                if kind == "str":
                    return v
                return f"{kind}{weigh of v}"
            define reveal(v) as:
                kind is type of v
                if kind == "list" or kind == "buffer":
                    return [show of part for part in v]
                if kind == "dict":
                    return [key + (show of v[key]) for key in keys of v]
                return show of v
            define weigh(v) as:
                kind is type of v
                if kind == "list" or kind == "dict" or kind == "str":
                    return len of v
                return choose of [v, 1, 0]
            define choose(test, yes, no) as:
                if test:
                    return yes
                return no
            define exchange(holder, v) as:
                former is holder.link
                holder.link is v
                return former
            define build(v, link) as:
                made is {}
                made.x is v
                made.y is 1
                made.link is link
                return made
            define twice(v) as:
                return v * 2
            define optional(v, w is 3) as:
                return v - w
            define packed(both) as:
                return both[0] + both[1]
            define descend(levels, v) as:
                if levels < 1:
                    return v
                return (descend of [levels - 1, v + 1]) - levels
            define refuse(v, moment) as:
                if moment == 9:
                    throw of [v, "nine"]
                return v
            define picky(v, moment) as:
                held is [v, moment]
                return (refuse of [v, moment]) + held[1]
            define adder(amount) as:
                return (v) => v + amount
            define tally(total) as:
                define add(v) as:
                    total is total + v
                    return total
                return add
            define attempt(routine, phase, v) as:
                try:
                    print of (reveal of (routine of [phase, v, 0]))
                catch failure:
                    print of (reveal of failure)
            table is [twice, abs, adder of 5]
            axes is ["x", "y"]
            shelf is [0, null, "s", [1]]
            later is []
            """;

    private record Routine(String name, int cost) {}

    private final Dice dice;
    private final Terms terms;
    private final int[] statementKinds;
    private final int confusionPercent;
    private final boolean usesTasks;
    private final StringBuilder text = new StringBuilder(PRELUDE);
    private final List<Routine> routines = new ArrayList<>();
    private int indent;
    private int serial;
    private int loopDepth;
    private boolean inFunction;
    /** How often the statement being written runs in one call, and the sum of that so far. */
    private int repeats;

    private int cost;

    private ProgramGenerator(long seed) {
        dice = new Dice(seed);
        terms = new Terms(dice);
        statementKinds = dice.skewed(12, 5, 5, 5, 4, 4, 3, 3, 1, 2, 2, 2, 3, 1, 2, 2, 2, 2, 2, 3);
        // Even seeds take turns to favour each kind of statement, so that a short run of them has all kinds.
        statementKinds[Math.floorMod(seed / 2, statementKinds.length)] += 25;
        confusionPercent = dice.of(List.of(0, 10, 40, 70));
        usesTasks = dice.percent(30);
    }

    public static String generate(long seed) {
        return new ProgramGenerator(seed).program();
    }

    private String program() {
        Names globals = declare("g", 2);
        for (int left = dice.of(List.of(1, 1, 1, 1, 2, 2, 3)); left > 0; left--) {
            routine(globals);
        }
        // A thread that only waits makes the globals shared, which changes the code and not the results.
        boolean threaded = dice.percent(30);
        if (threaded) {
            line("gate is channel of null" + ESSENTIAL);
            line("waiter is spawn of [(c) => recv of c, gate]" + ESSENTIAL);
        }
        String round = fresh("round");
        line("for " + round + " in range of " + dice.between(8, 16) + ":");
        indented(() -> round(globals.withCounter(round)));
        if (threaded) {
            line("send of [gate, 1]" + ESSENTIAL);
            line("thread_join of waiter" + ESSENTIAL);
        }
        report(globals);
        line("print of (reveal of shelf)");
        guarded(() -> line("print of (reveal of [closure of 1 for closure in later])"));
        if (dice.percent(30)) {
            line("print of (math_flags of null)");
        }
        if (dice.percent(10)) {
            line("print of (picky of [1, 9])");
        }
        return text.toString();
    }

    private void round(Names names) {
        repeats = 1;
        cost = 0;
        if (dice.percent(50)) {
            guarded(() -> block(names, 3));
        }
        if (usesTasks) {
            guarded(() -> runAsTasks(names));
        }
        for (Routine routine : routines) {
            guarded(() -> line("print of (reveal of " + invocation(routine, names) + ")"));
        }
        if (dice.percent(50)) {
            // Without this, one change of type would make every later round fail in the same place.
            line("if " + names.counters.getLast() + " % 3 == 2:");
            indented(() -> initialize(names));
        }
    }

    /** The tasks take turns inside hot loops, and change each other's globals. One may be killed, or left waiting. */
    private void runAsTasks(Names names) {
        List<String> tasks = List.of(fresh("task"), fresh("task"));
        for (String task : tasks) {
            line(task + " is task_spawn of [attempt, " + dice.of(routines).name() + ", " + terms.counter(names) + ", "
                    + terms.number(names, 1) + "]");
            line("task_detach of " + task);
        }
        for (int left = dice.between(1, 4); left > 0; left--) {
            line("task_yield of null");
        }
        if (dice.percent(50)) {
            late(names, "task_kill of " + tasks.getFirst());
        }
        line("task_join of " + tasks.getLast());
    }

    /** The throw comes on a late pass, from two inlined frames down. */
    private void throwFromDeep(Names names) {
        line(dice.of(names.numbers) + " += (picky of [" + terms.number(names, 1) + ", " + terms.counter(names) + " + "
                + dice.between(0, 5) + "])");
    }

    private void switchTasks(Names names) {
        if (usesTasks) {
            line(dice.of("task_yield of null", "task_yield of null", "task_sleep of 1"));
        } else {
            assignNumber(names);
        }
    }

    /** Closures outlive the pass that made them, and are called in later ones. */
    private void capture(Names names) {
        line("if (len of later) > 5:");
        indented(() -> {
            line(dice.of(names.functions) + " is later[" + terms.index(names) + "]");
            line("list_truncate of [later, 1]" + ESSENTIAL);
        });
        line("else:" + ESSENTIAL);
        indented(() -> line("append of [later, (v) => v + " + terms.counter(names)
                + dice.of("", " * " + dice.of(names.numbers)) + "]"));
    }

    /** A slot is a number throughout an inner loop, and an object when the outer one next comes to it. */
    private void turnSlot(Names names, int depth) {
        String slot =
                dice.of(dice.of(names.numbers), dice.of(names.mixed), dice.of(names.records) + ".link", "shelf[0]");
        String counter = fresh("i");
        line("for " + counter + " in range of 3:");
        indented(() -> {
            line(slot + " is " + terms.number(names.withCounter(counter), depth > 1 ? 1 : 0));
            if (dice.percent(40)) {
                late(names, slot + " is [1, 2]");
            }
        });
        late(names, slot + " is " + terms.anything(names));
    }

    /** An object that seems never to leave its function, until a late pass lets it out. */
    private void temporary(Names names) {
        String name = fresh("t");
        boolean isList = dice.percent(50);
        String first = name + (isList ? "[0]" : ".x");
        String held = terms.anything(names);
        line(name + " is "
                + (isList
                        ? "[" + terms.number(names, 1) + ", " + held + "]"
                        : "{\"x\": " + terms.number(names, 1) + ", \"link\": " + held + "}"));
        if (dice.percent(50)) {
            line(first + " += " + terms.number(names, 1));
        }
        if (dice.percent(50)) {
            late(names, dice.of(names.mixed) + " is " + dice.of(name, name + (isList ? "[1]" : ".link")));
        }
        line(dice.of(names.numbers) + " is " + first + " + " + terms.number(names, 1));
    }

    private void routine(Names globals) {
        String name = fresh("run");
        line("define " + name + "(phase, given, other" + dice.of("", "", " is [7]") + ") as:");
        inFunction = true;
        repeats = 1;
        cost = 0;
        indented(() -> {
            Names locals = declare(fresh("v") + "_", dice.percent(20) ? 20 : 3);
            locals.counters.add("phase");
            locals.numbers.add("given");
            locals.mixed.add("other");
            Names names = dice.percent(50) ? locals.plus(globals) : locals;
            Runnable body = () -> {
                block(names, 2);
                loop(names, 3);
            };
            if (dice.percent(30)) {
                guarded(body);
            } else {
                body.run();
            }
            report(locals);
            line("return " + dice.of(names.all()));
        });
        inFunction = false;
        routines.add(new Routine(name, cost + 20));
    }

    private String invocation(Routine routine, Names names) {
        return "(" + routine.name() + " of [" + terms.counter(names) + ", " + terms.number(names, 1)
                + (dice.percent(80) ? ", " + terms.anything(names) : "") + "])";
    }

    private Names declare(String prefix, int numbers) {
        Names names = new Names();
        for (int kind = 0; kind < names.assignable().size(); kind++) {
            for (int i = kind == 0 ? numbers : dice.between(1, 2); i > 0; i--) {
                names.assignable().get(kind).add(prefix + "nslbrfm".charAt(kind) + i);
            }
        }
        initialize(names);
        return names;
    }

    private void initialize(Names names) {
        names.numbers.forEach(name -> line(name + " is " + terms.literal()));
        names.strings.forEach(name -> line(name + " is " + dice.of("\"ab\"", "\"a\"", "\"q\" + \"rstu\"")));
        names.lists.forEach(name -> line(name + " is [1, " + terms.literal() + ", 3, " + terms.literal() + "]"));
        names.buffers.forEach(name -> line(name + " is buffer of " + Terms.ITEMS));
        names.records.forEach(name -> line(name + " is {\"x\": " + terms.literal() + ", \"y\": 2, \"link\": null}"));
        names.functions.forEach(name -> line(name + " is " + dice.of("twice", "abs", "adder of 1")));
        names.mixed.forEach(name -> line(name + " is " + dice.of("0", "1", "null", "[2]")));
    }

    /** Those left out die early, which matters as much as living long. */
    private void report(Names names) {
        List<String> shown = names.all().stream()
                .filter(name -> dice.percent(75))
                .map(name -> "reveal of " + name)
                .toList();
        line("print of [0, 0, " + String.join(", ", shown) + "]");
    }

    private void guarded(Runnable body) {
        line("try:");
        indented(body);
        String error = fresh("error");
        line("catch " + error + ":");
        indented(() -> line("print of (reveal of " + error + ")"));
    }

    /** Either block may be left early, and a killed task may be in either. */
    private void withCleanup(Names names, int depth) {
        line("try:");
        indented(() -> {
            block(names, depth);
            leave(names);
        });
        if (dice.percent(30)) {
            line("catch:");
            indented(() -> statement(names, 0));
        }
        line("finally:");
        indented(() -> block(names, depth));
    }

    private void block(Names names, int depth) {
        for (int left = dice.between(1, 5); left > 0; left--) {
            statement(names, depth);
        }
    }

    private void statement(Names names, int depth) {
        cost += repeats;
        switch (dice.weighted(statementKinds)) {
            case 1 -> nested(names, depth, () -> loop(names, depth - 1));
            case 2 -> nested(names, depth, () -> branch(names, depth - 1));
            case 3 -> mutation(names);
            case 4 -> store(names);
            case 5 -> assignObject(names);
            case 6 -> move(names);
            case 7 -> buildString(names);
            case 8 -> nested(names, depth, () -> guarded(() -> block(names, depth - 1)));
            case 9 -> leave(names);
            case 10 -> callRoutine(names);
            case 11 -> observe(names, depth);
            case 12 -> rebind(names);
            case 13 -> resize(names);
            case 14 -> capture(names);
            case 15 -> switchTasks(names);
            case 16 -> turnSlot(names, depth);
            case 17 -> temporary(names);
            case 19 -> nested(names, depth, () -> withCleanup(names, depth - 1));
            case 18 -> guarded(() -> throwFromDeep(names));
            default -> assignNumber(names);
        }
    }

    private void nested(Names names, int depth, Runnable compound) {
        if (depth > 0) {
            compound.run();
        } else {
            assignNumber(names);
        }
    }

    private void assignNumber(Names names) {
        line(dice.of(names.numbers)
                + dice.of(" is ", " is ", " is ", " is ", " += ", " -= ", " *= ")
                + terms.number(names, dice.between(1, 3)));
    }

    private void loop(Names names, int depth) {
        int passes = Math.min(dice.between(2, 16), (BUDGET - cost) / repeats / 3);
        if (passes < 2) {
            assignNumber(names);
            return;
        }
        String counter = fresh("i");
        Names inner = names.withCounter(counter);
        switch (dice.below(10)) {
            case 0, 1, 2 -> {
                line(counter + " is 0" + ESSENTIAL);
                line("loop while " + counter + " < " + passes + ":");
                indented(() -> line(counter + " += 1" + ESSENTIAL));
            }
            case 3 -> {
                // Lists that the body appends to are cut back, and a loop never outruns its first length.
                passes = Terms.ITEMS;
                line("for " + counter + " in " + dice.of(dice.percent(70) ? names.lists : names.buffers)
                        + dice.of("", "[0:4]") + ":");
                inner = names.plus(new Names());
                inner.numbers.add(counter);
            }
            case 4 -> line("for " + counter + " in range of [" + passes + ", 0, " + dice.of("-1", "-2") + "]:");
            case 5 -> {
                String start = dice.of("2147483640", "9007199254740960", "-2147483650", "0.5", terms.counter(names));
                line("for " + counter + " in range of [" + start + ", " + start + " + " + passes + ", 1 + "
                        + terms.counter(names) + " % 2]:");
                inner = names.plus(new Names());
                inner.numbers.add(counter);
            }
            case 6, 7 -> {
                passes = Terms.ITEMS;
                inner = names.plus(new Names());
                line("for " + terms.loopHeader(names, inner, counter) + ":");
            }
            default -> line("for " + counter + " in range of " + passes + ":");
        }
        int outerRepeats = repeats;
        repeats *= passes;
        loopDepth++;
        Names visible = inner;
        indented(() -> block(visible, depth));
        loopDepth--;
        repeats = outerRepeats;
    }

    private void branch(Names names, int depth) {
        if (dice.percent(15)) {
            line("match " + dice.of(terms.counter(names) + " % 4", terms.string(names, 0)) + ":");
            indented(() -> {
                for (String pattern : List.of("0", dice.of("2", "\"ab\""), "_")) {
                    line("case " + pattern + ":");
                    indented(() -> statement(names, depth));
                }
            });
            return;
        }
        line("if " + (dice.percent(15) ? dice.of(names.all()) : terms.condition(names, 1)) + ":");
        indented(() -> block(names, depth));
        if (dice.percent(50)) {
            line("else:");
            indented(() -> block(names, depth));
        }
    }

    private void late(Names names, String statement) {
        line("if " + terms.late(names) + ":");
        indented(() -> line(statement));
    }

    /** Gives a place a value that the compiled code has not met. */
    private void mutation(Names names) {
        String place = dice.of(dice.of(names.numbers), dice.of(names.numbers), terms.item(names), terms.field(names));
        if (!dice.percent(confusionPercent)) {
            late(names, place + " is " + terms.edge());
        } else if (dice.percent(50)) {
            late(names, place + " is " + dice.of("null", "\"text\"", "[1, 2]", "{\"x\": 1}", "twice"));
        } else {
            late(
                    names,
                    dice.of(dice.percent(50) ? names.lists : names.all()) + " is "
                            + dice.of("null", "3", "\"text\"", "buffer of 4", "[1, 2, 3, 4]", "{\"y\": 1}", "twice"));
        }
    }

    private void store(Names names) {
        switch (dice.below(7)) {
            case 0, 1 -> line(terms.item(names) + dice.of(" is ", " += ") + terms.number(names, 2));
            case 2, 3 -> line(terms.field(names) + dice.of(" is ", " += ") + terms.number(names, 2));
            case 4 -> line(dice.of(names.records) + dice.of(".link", ".link", ".z") + " is " + terms.anything(names));
            case 5 -> line(dice.of(names.records) + "[" + terms.key(names) + "] is " + terms.anything(names));
            default -> line("shelf[" + terms.index(names) + "] is " + terms.anything(names));
        }
    }

    private void assignObject(Names names) {
        switch (dice.below(6)) {
            case 0 -> line(dice.of(names.lists) + " is " + terms.list(names));
            case 1, 2 -> line(dice.of(names.records) + " is " + terms.record(names));
            case 3 -> line(dice.of(names.functions) + " is " + terms.function(names));
            default -> line(dice.of(names.mixed) + " is " + terms.anything(names));
        }
    }

    private void move(Names names) {
        List<String> kind = dice.of(names.assignable());
        String first = dice.of(kind);
        String second = dice.of(kind);
        switch (dice.below(3)) {
            case 0 ->
                line((inFunction && dice.percent(20) ? "local [" : "[") + first + ", " + second + "] is [" + second
                        + ", " + first + "]");
            case 1 -> line(first + " is " + second);
            default -> line(dice.of(names.mixed) + " is " + terms.anything(names));
        }
    }

    private void buildString(Names names) {
        String name = dice.of(names.strings);
        line("if (len of " + name + ") > " + dice.of("12", "600") + ":");
        indented(() -> line(name + " is " + name + "[0:3]" + ESSENTIAL));
        line("else:" + ESSENTIAL);
        String piece = dice.percent(20) ? "\"" + "-".repeat(70) + "\"" : terms.string(names, 1);
        indented(() -> line(name + dice.of(" += ", " is " + name + " + ", " is \"p\" + ") + piece));
    }

    private void resize(Names names) {
        String list = dice.of(names.lists);
        switch (dice.below(6)) {
            case 0 -> line("dict_remove of [" + dice.of(names.records) + ", " + terms.key(names) + "]");
            case 1 -> line("dict_set of [" + dice.of(names.records) + ", \"x\", " + terms.number(names, 1) + "]");
            default -> {
                line("if (len of " + list + ") > 9:");
                indented(() -> line("list_truncate of [" + list + ", 4]" + ESSENTIAL));
                line("else:" + ESSENTIAL);
                String item = terms.number(names, 1);
                indented(() -> line(dice.of("append of [" + list + ", " + item + "]", list + " += [" + item + "]")));
            }
        }
    }

    private void leave(Names names) {
        line("if " + (dice.percent(60) ? terms.late(names) : terms.condition(names, 1)) + ":");
        String way = loopDepth > 0 && dice.percent(75)
                ? dice.of("break", "continue")
                : (inFunction && dice.percent(60) ? "return " : "throw of ") + dice.of(names.all());
        indented(() -> line(way));
    }

    private void callRoutine(Names names) {
        Routine routine = routines.isEmpty() ? null : dice.of(routines);
        if (routine != null && routine.cost() * repeats < 2 * BUDGET - cost) {
            cost += routine.cost() * repeats;
            line(dice.of(names.mixed) + " is " + invocation(routine, names));
        } else {
            line(dice.of(names.lists) + " is sort_by of [" + dice.of(names.lists) + "[0:4], " + dice.of(names.functions)
                    + "]");
        }
    }

    private void observe(Names names, int depth) {
        String name = dice.of(names.numbers);
        if (depth > 0 && dice.percent(30)) {
            line("unobserved:");
            indented(() -> block(names, depth - 1));
            return;
        }
        line(dice.of(names.mixed) + " is "
                + dice.of(
                        "report of " + name,
                        "when is " + name,
                        "why is " + name,
                        "prev of " + name,
                        "stable of " + name,
                        "converged"));
    }

    private void rebind(Names names) {
        late(
                names,
                dice.of(
                        "twice is adder of " + terms.literal(),
                        "floor is ceil",
                        "abs is (v) => 0 - v",
                        "sqrt is twice",
                        "choose is (test, yes, no) => no",
                        "twice is (v) => v ** 2",
                        "table is [abs, floor, tally of 0]",
                        "table[1] is twice",
                        "axes is [\"y\", \"x\"]",
                        "shelf is [[], 1, 2, \"t\"]",
                        "eval of \"packed is (both) => both[1]\""));
    }

    private String fresh(String stem) {
        return stem + serial++;
    }

    private void indented(Runnable body) {
        indent++;
        body.run();
        indent--;
    }

    private void line(String line) {
        text.append("    ".repeat(indent)).append(line).append('\n');
    }
}
