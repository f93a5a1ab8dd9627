package org.eigenscript.repl;

/** The roles that text is coloured by. They use the terminal's own palette, which suits its background. */
enum TextRole {
    NONE("0"),
    KEYWORD("1;34"),
    OBSERVER("35"),
    BUILTIN("36"),
    NUMBER("33"),
    STRING("32"),
    FAINT("2"),
    STRONG("1"),
    PROMPT("1;35");

    /** The parameters of its SGR escape sequence. */
    final String code;

    TextRole(String code) {
        this.code = code;
    }
}
