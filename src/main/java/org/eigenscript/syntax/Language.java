package org.eigenscript.syntax;

/** Which language this is. */
public final class Language {
    public static final String VERSION = "0.40.0";

    private Language() {}

    /** Whether a script can spell a variable so. */
    public static boolean isName(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Lexer.isWordStart(text.charAt(i)) && (i == 0 || !Lexer.isDigit(text.charAt(i)))) {
                return false;
            }
        }
        return !text.isEmpty() && Words.kindOf(text).isName();
    }

    /** Whether a character can be part of a name or a keyword. */
    public static boolean isWordCharacter(char c) {
        return Lexer.isWordStart(c) || Lexer.isDigit(c);
    }
}
