package org.eigenscript.tools.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One form of the language for each word that is syntax, as the REPL and editors show it. */
public final class Keywords {
    public record Form(String words, String example, String doc) {}

    private static final List<Form> FORMS = List.of(
            new Form(
                    "is local",
                    "x is 1\nlocal y is 2",
                    "Assigns. In a function, `local` never writes an outer variable."),
            new Form(
                    "of",
                    "len of xs\nmax of [a, b]",
                    "Calls a function. A list written in place gives several arguments."),
            new Form(
                    "define as return",
                    "define add(a, b is 1) as:\n    return a + b",
                    "Defines a function. `(a, b) => a + b` makes one with no name."),
            new Form(
                    "if elif else",
                    "if x > 0:\n    sign is 1\nelif x < 0:\n    sign is -1\nelse:\n    sign is 0",
                    "Runs the first block whose condition holds. `a if c else b` chooses a value."),
            new Form("loop while", "loop while n > 0:\n    n -= 1", "Repeats a block while a condition holds."),
            new Form(
                    "for in",
                    "for x in xs:\n    print of x",
                    "Runs a block for each item, key or character; `for key, value in d` gives both. `[x * 2 for x in xs if x > 0]` builds a list. Elsewhere, `x in xs` tests for a member."),
            new Form(
                    "break continue",
                    "for x in xs:\n    if x < 0:\n        break",
                    "`break` leaves the nearest loop, and `continue` starts its next pass."),
            new Form(
                    "and or not",
                    "ready and not x == 0",
                    "Logic. `not` negates a whole comparison. The right side runs only when it is needed."),
            new Form(
                    "true false",
                    "done is false",
                    "The two bools, which comparisons give. As numbers they are 1 and 0."),
            new Form("null", "x is null", "No value. The prompt does not echo it."),
            new Form(
                    "try catch",
                    "try:\n    risky of null\ncatch e:\n    print of e.message",
                    "Catches what `throw` was given, or a built-in error with its `kind`, `message` and `line`."),
            new Form(
                    "finally",
                    "try:\n    work of null\nfinally:\n    print of \"done\"",
                    "Runs a block after a `try`, however that ends."),
            new Form(
                    "import",
                    "import stats\nstats.mean of [1, 2, 3]",
                    "Binds a dict of a module's public names. `import a.b` looks in a folder, and `import m as n` gives another name."),
            new Form(
                    "match case",
                    "match x:\n    case 1:\n        print of \"one\"\n    case _:\n        print of \"other\"",
                    "Runs the first case that equals the subject."),
            new Form(
                    "unobserved",
                    "unobserved:\n    total += 1",
                    "Runs a block, and all that it calls, without recording trajectories."),
            new Form(
                    "what who when where why how",
                    "why is x",
                    "Asks about a variable: `what` its size, `who` its name, `when` how often it was assigned, `where` its entropy, `why` the last change in that, and `how` its stability."),
            new Form(
                    "prev at",
                    "prev of x\nwhat is x at 3",
                    "Asks about the past: the value before the last assignment, or the one at a line."),
            new Form(
                    "converged stable improving oscillating diverging equilibrium",
                    "converged of x\nconverged of [x, 1e-6]\nloop while not converged:\n    x is (x + 2 / x) / 2",
                    "Tests a variable's last ten steps. `converged`, `stable` and `equilibrium` take a tolerance. Alone, the word is about the variable that was assigned last."),
            new Form(
                    "report_value trajectory",
                    "report_value of x\nclassify of (trajectory of x)",
                    "`report_value` judges a variable by its numbers. `trajectory` takes a snapshot that `classify` judges later."));

    private Keywords() {}

    public static List<String> all() {
        return FORMS.stream()
                .flatMap(form -> List.of(form.words().split(" ")).stream())
                .toList();
    }

    public static @Nullable Form form(String word) {
        for (Form form : FORMS) {
            if (List.of(form.words().split(" ")).contains(word)) {
                return form;
            }
        }
        return null;
    }
}
