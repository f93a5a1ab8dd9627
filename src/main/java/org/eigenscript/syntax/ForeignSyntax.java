package org.eigenscript.syntax;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How EigenScript spells what someone who knows Python or JavaScript wrote. It loads only when an error is shown. */
public final class ForeignSyntax {
    /** Stands in a line where the parser stopped. No source holds this byte. */
    private static final String HERE = "\0";

    /** A pattern to find in the marked line, and advice that may quote its groups. */
    private record Rule(Pattern pattern, String advice) {
        /** In a pattern, {@code @} is the place of the fault, with any spaces around it. */
        Rule(String pattern, String advice) {
            this(Pattern.compile(pattern.replace("@", "\\s*+\\x00\\s*+")), advice);
        }
    }

    private static final String COMMENTS = "comments start with '#'";
    private static final String BLOCKS = "a block starts after ':' and is marked by indentation, not braces";

    /** The first that matches wins. */
    private static final List<Rule> RULES = List.of(
            new Rule("^@(//|/\\*)", COMMENTS),
            new Rule("^(?:def|function|func|fn)@(\\w+)\\s*(\\([\\w, ]*\\))", "write 'define $1$2 as:'"),
            new Rule("^(?:let|var|const)@(\\w+)", "a variable needs no declaration: write '$1 is ...'"),
            new Rule("^@while\\b", "write 'loop while condition:'"),
            new Rule("^(else@if\\b|(elseif|elsif)@)", "write 'elif'"),
            new Rule("^@except\\b|^except@", "a 'try' block is followed by 'catch e:', by 'finally:', or by both"),
            new Rule("^@finally\\b", "write 'finally:'"),
            new Rule("^finally@:", "'finally:' follows a 'try' or its 'catch', at the same indentation"),
            new Rule("^catch@\\((\\w+)\\)", "write 'catch $1:'"),
            new Rule("^from@([\\w.]+) import (\\w+)", "write 'import $1', then '$1.$2'"),
            new Rule("^import [\\w.]+@,", "write one 'import' for each module"),
            new Rule("^import (\\w+)@/(\\w+)", "write 'import $1.$2'"),
            new Rule("^import@[\"{]", "write 'import name', or 'load_file of \"path\"'"),
            new Rule("^(raise|throw)@", "write 'throw of value'"),
            new Rule("^class@", "there are no classes: use a dict, and functions that take it"),
            new Rule("^switch@", "write 'match value:', with a 'case' for each choice"),
            new Rule("\\bfor@\\((\\w+, *\\w+)\\)", "write 'for $1 in ...'"),
            new Rule("^for@\\(", "write 'for x in xs:', or 'for i in range of n:'"),
            new Rule(
                    "\\bfor [\\w, \\[]*,@[(\\[]",
                    "patterns do not nest: take the inner list apart in the body, with '[a, b] is item'"),
            new Rule("\\blambda@([\\w, ]*):", "write '($1) => ...'"),
            new Rule("\\bfunction@\\(", "write '(x) => ...', or name the function with 'define'"),
            new Rule("\\b(rf|fr)@\"", "a string is raw or has holes, not both: join two with '+'"),
            new Rule("f\".*\\{[^{}]*@![rsa]", "a hole takes no conversion: 'json_encode of value' gives a quoted text"),
            new Rule("f\".*\\{(\\w+)@=[}:]", "write '$1={$1}'"),
            new Rule("f\".*\\{\\{[^{}]*@\\}", "a brace in an f-string is written '\\\\{' or '\\\\}'"),
            new Rule("([\\w.]+)\\.items@\\(\\)", "write 'for key, value in $1'"),
            new Rule("([\\w.]+)\\.(keys|values)@\\(\\)", "write '$2 of $1'"),
            new Rule("\\d@_", "an '_' in a number stands between two digits"),
            new Rule("^console\\.log@|^print@f?\"", "write 'print of value'"),
            new Rule("(\\w+)\\.(?:append|push)@\\(", "values have no methods: write 'append of [$1, item]'"),
            new Rule("([A-Za-z_][\\w.]*+)@\\(\\)", "write '$1 of null'"),
            new Rule("([A-Za-z_][\\w.]*+)@\\((\\w+|\"[^\"]*\")\\)", "write '$1 of $2'"),
            new Rule("([A-Za-z_][\\w.]*+)@\\(([^()\\[\\]{}\"]*,[^()\\[\\]{}\"]*)\\)", "write '$1 of [$2]'"),
            new Rule("([A-Za-z_][\\w.]*+)@\\(", "write '$1 of x', or '$1 of [a, b]' for several arguments"),
            new Rule("([=!])=@=", "write '$1='"),
            new Rule("^(if|elif|loop)\\b.*@(=|is\\b)", "compare with '==' or '!='"),
            new Rule("^define\\b.*\\b(\\w+)@=", "a default is written '$1 is ...'"),
            new Rule("^((?:local )?(?:[\\w.\\[\\]\"]+|\\[[\\w, ]+\\]))@=", "assign with 'is': write '$1 is ...'"),
            new Rule("^((?:local )?)(\\w+)@, *(\\w+) *(=|is\\b)", "unpack a list with '$1[$2, $3] is ...'"),
            new Rule("(\\w+)\\+@\\+", "write '$1 += 1'"),
            new Rule("(\\w+)--@$", "write '$1 -= 1'"),
            new Rule("&@&", "write 'and'"),
            new Rule("\\|@\\|", "write 'or'"),
            new Rule("@!", "write 'not'"),
            new Rule("\\s//\\s*\\w+(\\s+\\w+)*@\\w", COMMENTS + ", and '//' divides"),
            new Rule("@'", "strings take double quotes"),
            new Rule("@`", "a string with values in it is written f\"text {value}\""),
            new Rule("@;", "a statement ends with its line, and needs no ';'"),
            new Rule("@\\?", "write 'a if condition else b'"),
            new Rule(
                    "\\[[^\\[]*\\bfor\\b.*\\bif\\b.*@else\\b",
                    "a choice of values comes first: write '[a if c else b for x in xs]'"),
            new Rule(
                    "\\{[^{:]*@for\\b",
                    "there are no sets: write '{key: value for ...}', or '[item for ...]' for a list"),
            new Rule("\\([^(]*@for\\b", "a comprehension stands in square brackets: write '[item for x in xs]'"),
            new Rule("^(if|elif|else|loop|for|define|try|catch)\\b.*@\\{$|^@\\}", BLOCKS),
            new Rule(
                    "^(if|elif|else|loop|for|define|try|catch)\\b[^\\[{]*:@[^#]",
                    "a block starts on a line of its own"),
            new Rule("[<>]=?\\s*\\w+@[<>]", "comparisons do not chain: join them with 'and'"));

    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("true True", "true is written 1"),
            Map.entry("false False", "false is written 0"),
            Map.entry("None nil undefined NULL", "write 'null'"),
            Map.entry("pass", "write 'null' for a statement that does nothing"),
            Map.entry("console println puts echo", "write 'print of value'"),
            Map.entry("self this", "there are no methods: pass the dict as a parameter"),
            Map.entry("length size", "write 'len of value'"),
            Map.entry("int parseInt", "write 'floor of (num of value)'"),
            Map.entry("float parseFloat Number", "write 'num of value'"),
            Map.entry("String", "write 'str of value'"),
            Map.entry("typeof isinstance", "write 'type of value'"),
            Map.entry("enumerate", "write 'for i in range of (len of xs):'"),
            Map.entry("input", "write 'read_line of null'"),
            Map.entry("push", "write 'append of [xs, item]'"),
            Map.entry("raise", "write 'throw of value'"),
            Map.entry("Math", "'sqrt', 'floor' and the like are builtins: write 'sqrt of x'"),
            Map.entry("JSON", "write 'json_encode of value' or 'json_decode of text'"));

    private ForeignSyntax() {}

    /** Advice on a line that the parser refused at an index, or null. */
    static @Nullable String inLine(String line, int index) {
        if (line.length() > Source.MAX_EXCERPT) {
            return null;
        }
        String marked = (line.substring(0, index) + HERE + line.substring(index)).strip();
        for (Rule rule : RULES) {
            Matcher match = rule.pattern().matcher(marked);
            if (match.find()) {
                StringBuilder advice = new StringBuilder();
                match.appendReplacement(advice, rule.advice());
                return advice.substring(match.start());
            }
        }
        return null;
    }

    /** Advice on a name that other languages define and this one does not, or null. */
    public static @Nullable String ofName(String name) {
        for (Map.Entry<String, String> entry : NAMES.entrySet()) {
            if (List.of(entry.getKey().split(" ")).contains(name)) {
                return entry.getValue();
            }
        }
        return null;
    }

    /** The line of a report that gives advice; "" without any. */
    public static String helpLine(@Nullable String advice) {
        return advice == null ? "" : "  help: " + Source.printable(advice) + "\n";
    }
}
