package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The trees that statements parse to. */
class StatementParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            x is 1;x <<= 2;x |= 3      :: (x= 1) (x<<= 2) (x|= 3)
            local what is 1            :: (local:what= 1)
            prev is 1;at is 2;how -= 3 :: (prev= 1) (at= 2) (how-= 3)
            what is 1                  :: (what 1)
            a[0].b is 1                :: (= (.b (index a 0)) 1)
            a.b[0] %= 2                :: (%= (index (.b a) 0) 2)
            [a, b] is c                :: ([a,b]= c)
            [a, b]                     :: (list a b)
            """)
    void assignments(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            define g as:;  return               :: (g:n (return))
            define g():;  return n              :: (g:n (return n))
            define g(a, at is a + 1,) as:;  a;b :: (g:a,at (+ a 1) a) b
            """)
    void functionsWithoutParametersHaveN(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            if a:;  1;elif b:;  2;;# note;else:;  3  :: (if??_ a 1 b 2 3)
            if a:;  if b:;    1;else:;  2            :: (if?_ a (if? b 1) 2)
            loop while a:;  break;loop b:;  continue :: (loop a (break)) (loop b (continue))
            for when in w:;  1;  2                   :: (for:when w 1 2)
            try:;  1;catch e:;  2                    :: (try:e 1 2)
            try:;  1;catch:;  2                      :: (try 1 2)
            match x:;  case _:;    1;  case y:;    2 :: (match_? x 1 y 2)
            unobserved:;  import m                   :: (unobserved (import:m))
            """)
    void blocks(String text, String tree) {
        assertEquals(tree, Trees.show(Trees.lines(text)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n\n", "  ", "# note", "\ufeff", "\r\n  # note\r\n"})
    void aSourceWithoutCodeIsEmpty(String text) {
        assertEquals(List.of(), Trees.parse(text));
    }

    @Test
    void encodingHabitsDoNotChangeTheTree() {
        String clean = "if a: # note\n    b is \"x\ny\"\n\n    if c:\n        d\n";
        String tree = "(if? a (b= \"x\ny\") (if? c d))";
        assertEquals(tree, Trees.show(clean));
        assertEquals(tree, Trees.show("\ufeff" + clean));
        assertEquals(tree, Trees.show("#!/usr/bin/env eigenscript\n" + clean));
        assertEquals(tree, Trees.show(clean.replace("\n", "\r\n")));
        assertEquals(tree, Trees.show(clean.replace("    ", "\t")));
        assertEquals(tree, Trees.show(clean.replace("    b", "\tb")));
        assertEquals(tree, Trees.show(clean.strip()));
    }
}
