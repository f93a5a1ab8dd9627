package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The advice under a parse error, and near names. */
class ForeignSyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '~', textBlock = """
            // note                  :: comments start with '#'
            def area(w, h):          :: write 'define area(w, h) as:'
            function area(w) {       :: write 'define area(w) as:'
            let total = 1            :: write 'total is ...'
            while x < 3:             :: write 'loop while condition:'
            if a:¶  b¶else if c:     :: write 'elif'
            try:¶  b¶except E:       :: followed by 'catch e:'
            try:¶  b¶catch (err):    :: write 'catch err:'
            from stats import mean   :: write 'import stats', then 'stats.mean'
            import "a.eigs"          :: load_file
            raise Oops               :: write 'throw of value'
            class Point:             :: there are no classes
            switch x:                :: write 'match value:'
            for (i in xs):           :: write 'for x in xs:'
            f is lambda a, b: a      :: write '(a, b) => ...'
            f is function (a) {      :: write '(x) => ...'
            console.log(x)           :: write 'print of value'
            print "x"                :: write 'print of value'
            xs.push(1)               :: write 'append of [xs, item]'
            x is random()            :: write 'random of null'
            print("hi")              :: write 'print of "hi"'
            if len(xs) > 0:          :: write 'len of xs'
            y is stats.add(a, b + 1) :: write 'stats.add of [a, b + 1]'
            y is f(g(1))             :: write 'f of x'
            if a === b:              :: write '=='
            if a !== b:              :: write '!='
            if a = 1:                :: compare with '=='
            if a is null:            :: compare with '=='
            define f(a, b=1) as:     :: a default is written 'b is ...'
            p.x[0] = 1               :: write 'p.x[0] is ...'
            a, b = pair              :: '[a, b] is ...'
            i++                      :: write 'i += 1'
            i--                      :: write 'i -= 1'
            a && b                   :: write 'and'
            a || b                   :: write 'or'
            if !a:                   :: write 'not'
            x is 'a'                 :: double quotes
            x is `a`                 :: f"text {value}"
            x is 1;                  :: needs no ';'
            x is a ? b : c           :: 'a if condition else b'
            import stats, math       :: one 'import' for each
            import shop/cart         :: 'import shop.cart'
            finally:                 :: follows a 'try'
            for k, v in d.items():   :: write 'for key, value in d'
            x is d.keys()            :: write 'keys of d'
            x is 1__000              :: between two digits
            local a, b is pair       :: 'local [a, b] is ...'
            [a, b] = pair            :: write '[a, b] is ...'
            try:¶  b¶finally¶  c     :: write 'finally:'
            for (k, v) in d:         :: write 'for k, v in ...'
            for i, [a, b] in xs:     :: patterns do not nest
            x is 1 // the count      :: comments start with '#'
            [x for x in a if x else 0] :: a choice of values comes first
            {x for x in a}           :: there are no sets
            sum of (x for x in a)    :: square brackets
            x is rf"a{b}"            :: raw or has holes
            x is f"{a!r}"            :: no conversion
            x is f"{a=}"             :: write 'a={a}'
            x is f"{{a}}"            :: '\\{' or '\\}'
            if (a) {                 :: not braces
            if a: return 1           :: a line of its own
            if 0 < a < 9:            :: comparisons do not chain
            """)
    void aHabitGetsItsSpelling(String text, String advice) {
        String report = Trees.failure(text.replace('¶', '\n')).report();
        assertTrue(report.lines().anyMatch(line -> line.startsWith("  help: ") && line.contains(advice)), report);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x is", "x is \"a && b = f(x)\" 2", "x is 1 2  # def f(x):", "if a\n  b", "[1, 2"})
    void otherSlipsGetNoGuess(String text) {
        String report = Trees.failure(text).report();
        assertFalse(report.contains("help:"), report);
    }

    @Test
    void theTokenIsUnderlinedByCharacters() {
        assertEquals(
                Trees.bytes("""
                Parse error line 1:11: unexpected string after statement ('né') — one statement per line
                     1 | x is "é" "né"
                       |          ^~~~
                """), Trees.failure("x is \"é\" \"né\"").report().replaceFirst("  in .*\n", ""));
    }

    @Test
    void anExcerptSendsNoCommandToTheTerminal() {
        assertTrue(Trees.failure("x is $ # \u001b[2J").report().contains("| x is $ # ?[2J\n"));
        assertFalse(Trees.failure("$\0").report().contains("|"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            meen,   mean
            maen,   mean
            MEAN,   mean
            medain, median
            mdn,
            X,      x
            y,
            mean,
            """)
    void aNearNameIsWithinAFewEdits(String word, String nearest) {
        assertEquals(nearest, NearNames.closest(word, List.of("median", "mean", "x")));
    }
}
