package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.eigenscript.syntax.tree.Expr;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The trees that expressions parse to. */
class ExpressionParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            a - b - c                  :: (- (- a b) c)
            a / b * c % d              :: (% (* (/ a b) c) d)
            a | b ^ c & d << e + g * h :: (| a (^ b (& c (<< d (+ e (* g h))))))
            a * b + c >> d & e ^ g | h :: (| (^ (& (>> (+ (* a b) c) d) e) g) h)
            a | b <= c | d             :: (<= (| a b) (| c d))
            a or b and c != d          :: (or a (and b (!= c d)))
            not a == b                 :: (not (== a b))
            - ~a * b                   :: (* (negate (complement a)) b)
            (a + b) * c                :: (* (+ a b) c)
            a or b |> g |> h           :: (call (call (or a b) g) h)
            - a ** - b ** c * d        :: (* (negate (** a (negate (** b c)))) d)
            f of - a ** b // c         :: (// (** (call f (negate a)) b) c)
            not a + b in c | d         :: (not (in (+ a b) (| c d)))
            a not in b or c            :: (or (not (in a b)) c)
            a or b if c else d if e else g :: (conditional (or a b) c (conditional d e g))
            [a for a, b in c if d if e for [g] in h] :: (each:a,b (each:g a h) c (and d e))
            """)
    void operatorsBindByPrecedence(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            g of x + 1   :: (+ (call g x) 1)
            g of h of -x :: (call g (call h (negate x)))
            -g of x      :: (negate (call g x))
            m.g of x[0]  :: (call (.g m) (index x 0))
            stable of x  :: (call (stable) x)
            """)
    void aCallTakesOneUnaryArgument(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            g of []             :: (spread g)
            g of [1, 2,]        :: (spread g 1 2)
            g of [[1, 2]]       :: (spread g (list 1 2))
            [1, 2] |> g         :: (spread 1 2 g)
            g of ([1, 2])       :: (call g (list 1 2))
            ([1, 2]) |> g       :: (call (list 1 2) g)
            g of [1, 2][0]      :: (call g (index (list 1 2) 0))
            g of [v for v in w] :: (call g (each:v v w))
            """)
    void onlyABareListSpreads(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            a.b[1].if.stable.what       :: (.what (.stable (.if (index (.b a) 1))))
            a[1:2][1:][:2][:]           :: (slice (slice-to (slice-from (slice-from-to a 1 2) 1) 2))
            "ab"[0]                     :: (index "ab" 0)
            {}.k                        :: (.k (dict))
            {"a": 1, k: null,}["a"]     :: (index (dict "a" 1 k (null)) "a")
            [v * 2 for v in w if v > 1] :: (each:v (* v 2) w (> v 1))
            [1,;  2 # two;]             :: (list 1 2)
            """)
    void literalsAndPostfixForms(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            () => n            :: (<lambda>:n (return n))
            (a, at,) => a |> g :: (<lambda>:a,at (return (call a g)))
            (a) => (b) => a    :: (<lambda>:a (return (<lambda>:b (return a))))
            (a)                :: a
            """)
    void aLambdaReachesAsFarAsItCan(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            who is x + 1            :: (who (+ x 1))
            what is x at 1 + 2      :: (what-at x (+ 1 2))
            when is x when 2        :: (when-when x 2)
            prev of x + 1           :: (+ (prev x) 1)
            prev of (x) at 2 == 1   :: (prev-at x (== 2 1))
            why is at at at         :: (why-at at at)
            how + where.k * prev[0] :: (+ how (* (.k where) (index prev 0)))
            what of at of 1         :: (call what (call at 1))
            """)
    void softKeywordsAskOnlyInTheirOwnPosition(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            f""                :: (format)
            f"a{x + 1}{ y }b}" :: (format "a" (+ x 1) y "b}")
            f"\\{x\\}"           :: (format "{x}")
            f"{d["}"]}"        :: (format (index d "}"))
            f"{{"k": 1}.k}"    :: (format (.k (dict "k" 1)))
            f"a{f"b{x}"}"      :: (format "a" (format "b" x))
            f"{f"{"}"}"}!"     :: (format (format "}") "!")
            f"{x +;   y}"[0]   :: (index (format (+ x y)) 0)
            """)
    void formatStringsHoldWholeExpressions(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            007                   :: 7 :: false
            1.                    :: 1 :: false
            .5                    :: 0.5 :: false
            1.e2                  :: 100 :: false
            25E-1                 :: 2.5 :: false
            0xfF                  :: 255 :: false
            0X10000000000000000   :: 18446744073709551616 :: false
            123456789012345678901 :: 1.2345678901234568e20 :: false
            1e-999                :: 0 :: false
            1e308                 :: 1e308 :: false
            1.5e308               :: 1e308 :: true
            1e999                 :: 1e308 :: true
            """)
    void numbersSaturateAtTheCeiling(String text, double value, boolean saturated) {
        Expr.Num number = (Expr.Num) Trees.parseExpression(text);
        assertEquals(value, number.value());
        assertEquals(saturated, number.saturated());
    }

    @Test
    void stringsDecodeEscapesAndKeepOtherBytes() {
        Expr.Str string = (Expr.Str) Trees.parseExpression("\"\\n\\t\\r\\\\\\\"q#é\"");
        assertEquals(Trees.bytes("\n\t\r\\\"q#é"), string.value());
    }
}
