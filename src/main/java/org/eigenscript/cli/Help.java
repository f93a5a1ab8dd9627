package org.eigenscript.cli;

import org.eigenscript.syntax.Language;

/** The text of {@code --help}. */
final class Help {
    private static final int DESCRIPTION_COLUMN = 20;

    private static final String USAGE = """
            Usage:
              eigenscript [OPTION...] FILE [ARGUMENT...]   run a program; it reads its arguments with `args of null`
              eigenscript                                  start the REPL
              eigenscript TOOL ...                         run one of the tools below
            """;

    private static final String SWITCHES = """

            Switches, from the environment:
              EIGS_MAX_HEAP=1g  cap the script's heap
              EIGS_PATH=a:b     further folders for import and load_file
              EIGS_JIT_OFF=1    do not optimise
              EIGS_PORTABLE=1   run no machine code
              EIGS_STATS=1      print the counters of the heap and the compiler at exit

            The other switches and the exit codes are in docs/reference/cli.md.
            """;

    private Help() {}

    static String text() {
        return "EigenScript " + Language.VERSION + "\n\n" + USAGE + section("Options", Flag.Group.PROGRAM)
                + section("Tools", Flag.Group.TOOL) + SWITCHES;
    }

    private static String section(String title, Flag.Group group) {
        StringBuilder text = new StringBuilder("\n" + title + ":\n");
        for (Flag flag : Flag.values()) {
            if (flag.group == group) {
                String usage = "  " + String.join(", ", flag.spellings()) + " " + flag.operands;
                boolean fits = usage.length() < DESCRIPTION_COLUMN;
                text.append(fits ? usage : usage + "\n")
                        .repeat(' ', DESCRIPTION_COLUMN - (fits ? usage.length() : 0))
                        .append(flag.description)
                        .append('\n');
            }
        }
        return text.toString();
    }
}
