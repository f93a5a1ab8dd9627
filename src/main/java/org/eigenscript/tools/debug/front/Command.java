package org.eigenscript.tools.debug.front;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be typed at the debugger's prompt. The prompt and its help both read this. */
enum Command {
    STEP("s step", "[N]", "go on by N lines, into calls"),
    NEXT("n next", "[N]", "the same, over calls"),
    OUT("o out finish", "", "go on until this call has returned"),
    CONTINUE("c continue", "", "go on to a breakpoint; Ctrl-C pauses"),
    BACK("b back", "[N]", "go back by N lines (tape)"),
    CONTINUE_BACK("rc", "", "go back to a breakpoint (tape)"),
    JUMP("j", "[FILE:]LINE", "go to the next step on a line (tape)"),
    JUMP_BACK("jb", "[FILE:]LINE", "go to the previous one (tape)"),
    BREAK("br break", "[[FILE:]LINE [if CODE]]", "set a breakpoint, or list them"),
    DELETE("del delete", "[FILE:]LINE", "remove one"),
    PRINT("p print", "[CODE]", "show the variables, or evaluate in this frame"),
    EXPAND("x", "CODE", "show the items of a value, one to a line"),
    TRAJECTORY("t", "NAME", "show a variable's latest values, each with its verdict"),
    BACKTRACE("bt", "", "list the frames"),
    FRAME("f frame", "N", "look at a frame of that list"),
    THREAD("th thread", "[N]", "list the threads and tasks, or look at one"),
    LIST("l list", "", "show the source around this line"),
    INFO("i info", "", "say where the program stands"),
    HELP("h help", "", "print this text"),
    QUIT("q quit", "", "leave the debugger");

    private final String spellings;
    final String operands;
    private final String description;

    Command(String spellings, String operands, String description) {
        this.spellings = spellings;
        this.operands = operands;
        this.description = description;
    }

    static @Nullable Command spelled(String word) {
        return Arrays.stream(values())
                .filter(command -> List.of(command.spellings.split(" ")).contains(word))
                .findFirst()
                .orElse(null);
    }

    String usage() {
        return spellings.split(" ", -1)[0] + " " + operands;
    }

    static String help() {
        StringBuilder text = new StringBuilder();
        for (Command command : values()) {
            text.append("  %-28s%s\n".formatted(command.usage(), command.description));
        }
        return text.append("An empty line steps again.").toString();
    }
}
