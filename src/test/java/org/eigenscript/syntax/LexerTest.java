package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.EnumSet;
import java.util.List;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.junit.jupiter.api.Test;

/** Tokens as tools see them. */
class LexerTest {
    @Test
    void aCharacterOfTwoCharsLeavesLaterOffsetsRight() {
        Token name = Lexer.tokenize(Source.of("typed", "\"\ud83d\ude00\" x")).get(1);
        assertEquals(List.of("x", 5), List.of(name.text(), name.start()));
    }

    @Test
    void offsetsCoverEachTokenExactly() {
        String text = "if a >= 0x1F: # note\r\n\tb <<= f\"x\\n{c}\"";
        List<String> tokens = Lexer.tokenize(Trees.source(text)).stream()
                .map(token -> token.kind() + " " + text.substring(token.start(), token.end()))
                .toList();
        assertEquals(
                List.of(
                        "IF if",
                        "IDENTIFIER a",
                        "OPERATOR >=",
                        "NUMBER 0x1F",
                        "COLON :",
                        "NEWLINE \r\n",
                        "INDENT ",
                        "IDENTIFIER b",
                        "COMPOUND_ASSIGN <<=",
                        "FORMAT_START f\"",
                        "FORMAT_TEXT x\\n",
                        "HOLE_START {",
                        "IDENTIFIER c",
                        "HOLE_END }",
                        "FORMAT_END \"",
                        "DEDENT ",
                        "END "),
                tokens);
    }

    @Test
    void everyOperatorLexesFromItsSymbol() {
        for (BinaryOperator operator : EnumSet.complementOf(EnumSet.of(BinaryOperator.IN))) {
            Token token = Lexer.tokenize(Trees.source(operator.symbol())).getFirst();
            assertEquals(TokenKind.OPERATOR, token.kind());
            assertEquals(operator, token.operator());
        }
    }
}
