package org.eigenscript.tools.format;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.junit.jupiter.api.Test;

class FormatterTest {
    private static String format(String text) {
        return Formatter.format(Source.of("test.eigs", text));
    }

    private static void assertFormats(String before, String after) {
        assertEquals(after, format(before));
        assertUnchanged(after);
    }

    private static void assertUnchanged(String text) {
        assertEquals(text, format(text));
    }

    private static void verify(String before, String after, boolean keepsLines) {
        Formatter.verify(Parser.parse(Source.of("a", before)), Source.of("a", after), keepsLines);
    }

    @Test
    void binaryOperatorsGetOneSpaceOnEachSide() {
        assertFormats("x   is a+b*c-d%2<<1|e&f^g\n", "x is a + b * c - d % 2 << 1 | e & f ^ g\n");
        assertFormats("x<<=a>=1.5e-10\n", "x <<= a >= 1.5e-10\n");
        assertFormats("x|>(n)=>n-1\n", "x |> (n) => n - 1\n");
    }

    @Test
    void prefixOperatorsTouchTheirOperands() {
        assertFormats("x is - a*- ~ b- -1\n", "x is -a * -~b - -1\n");
        assertFormats("f of - 1\nreturn-x[ - 1]-2\n", "f of -1\nreturn -x[-1] - 2\n");
    }

    @Test
    void aKeywordThatServesAsANameIsAnOperand() {
        assertFormats("x is d.in-d.of [0]-at-when [1]\n", "x is d.in - d.of[0] - at - when[1]\n");
        assertFormats("y is what is x at(1)\n", "y is what is x at (1)\n");
    }

    @Test
    void bracketsAndPunctuationHugTheirContent() {
        assertFormats("f of[ 1 ,( 2 ),{ \"a\" :x [ 1 : 2 ] } , a . b ]\n", "f of [1, (2), {\"a\": x[1:2]}, a.b]\n");
        assertFormats("define f (a,b is 2) as :\n return[a]\n", "define f(a, b is 2) as:\n    return [a]\n");
    }

    @Test
    void loopsOverPairsAndTheirKin() {
        assertFormats(
                "for[a,b]in xs:\n  local[c,d]is a**-b//2\n", "for [a, b] in xs:\n    local [c, d] is a ** -b // 2\n");
        assertFormats(
                "x is{k:-v if k not  in[1]else-1 for k,v in d}\n",
                "x is {k: -v if k not in [1] else -1 for k, v in d}\n");
        assertFormats(
                "try:\n  import a . b  as c\nfinally :\n  x**=1_000\n",
                "try:\n    import a.b as c\nfinally:\n    x **= 1_000\n");
        assertUnchanged("x is r\"\\d  # a\"[0] + f\"{ x :#>{ w }.2f}\\u{e9}\"\n");
    }

    @Test
    void stringsAreCopiedExactly() {
        assertUnchanged("x is \"a,b  # c\\t  \n\n\n\t d\"\ny is f\"{ a+b } {f\"{1+1}\"}  #e\"[0]\n");
        assertUnchanged("x is f\"{1+ #a } \"\n   2}{f\"{\"}\"}\"}\"\n");
        assertUnchanged("y is not -a == b and not converged of [x, 1e-6]\n");
    }

    @Test
    void blocksAreIndentedByFourSpaces() {
        assertFormats("if a:\n\tif b:\n\t  c\nelse:\n         d\n", "if a:\n    if b:\n        c\nelse:\n    d\n");
    }

    @Test
    void linesInsideBracketsHangFromTheLineThatOpenedThem() {
        assertFormats("if a:\n  x is f of [{\n\"k\": [1,\n            2],\n  # why\n         }, 3\n ]\n", """
                if a:
                    x is f of [{
                        "k": [1,
                            2],
                        # why
                    }, 3
                    ]
                """);
    }

    @Test
    void commentsKeepTheirWordsAndTheirBlock() {
        assertFormats(
                "#!/bin/eigs\n#####\nif a:    #one  \n# two\n  b\n   #three\n#four\nc #-five",
                "#!/bin/eigs\n#####\nif a: # one\n    # two\n    b\n    # three\n# four\nc #-five\n");
    }

    @Test
    void blankLinesCollapse() {
        assertFormats("\n\na  \n \n\t\n\n# b\n\n\nc\n\n\n", "a\n\n# b\n\nc\n");
    }

    @Test
    void aBlankLineSeparatesTopLevelFunctions() {
        assertFormats(
                "x\ndefine f:\n    a\n    # of f\n# of g\ndefine g:\n    b\ndefine h:\n    c\n",
                "x\ndefine f:\n    a\n    # of f\n\n# of g\ndefine g:\n    b\n\ndefine h:\n    c\n");
    }

    @Test
    void aProgramThatCanAskAboutLinesKeepsThem() {
        String lines = "\n\nx is 1\n\n\n\ndefine f:\n    a\ndefine g:\n    b\n";
        for (String query : List.of("print of (what is x at 3)\n", "state_at of 3\n", "eval of code\n")) {
            assertFormats(lines.replace(" is ", "  is  ") + query, lines + query);
        }
    }

    @Test
    void theByteOrderMarkAndEachLineEndingSurvive() {
        String mark = Bytes.fromPlatform("\ufeff");
        assertFormats(mark + "a+1 # c \r\n\r\n\r\nb\nc", mark + "a + 1 # c\r\n\r\nb\nc\r\n");
    }

    @Test
    void aFileWithoutCodeIsFormattedToo() {
        assertFormats(" \n\n", "");
        assertFormats("  #only", "# only\n");
    }

    @Test
    void aProgramThatDoesNotParseIsRefused() {
        assertThrows(SyntaxException.class, () -> format("x is (1\n"));
    }

    @Test
    void verificationRefusesAnyOtherTree() {
        String program = "if a:\n    b\nf of [c + 1, x[1:], \"s\"]\n";
        assertDoesNotThrow(() -> verify(program, "\n" + program.replace(" + ", "+"), false));
        assertThrows(IllegalStateException.class, () -> verify(program, "\n" + program, true));
        for (String changed : List.of(
                program.replace("\nf", "\n    f"),
                program.replace('+', '-'),
                program.replace("[1:]", "[:1]"),
                program.replace("\"s\"", "\"s \""),
                program.replace("of [", "of ([").replace("]\n", "])\n"),
                program + "d\n",
                program + "(")) {
            assertThrows(IllegalStateException.class, () -> verify(program, changed, false), changed);
        }
    }

    @Test
    void formattingTheStandardLibraryMovesOnlyWhiteSpaceAndSettles() throws IOException {
        List<Path> modules;
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/lib"))) {
            modules = files.toList();
        }
        assertFalse(modules.isEmpty());
        for (Path module : modules) {
            String text = Bytes.decode(Files.readAllBytes(module));
            String formatted = format(text);
            assertEquals(text.replaceAll("\\s", ""), formatted.replaceAll("\\s", ""), module.toString());
            assertUnchanged(formatted);
        }
    }
}
