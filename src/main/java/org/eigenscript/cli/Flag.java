package org.eigenscript.cli;

import java.util.List;
import org.eigenscript.tools.Timeout;
import org.eigenscript.tools.profile.Profiler;
import org.jspecify.annotations.Nullable;

/** The flags that may come first on a command line. The parser, {@code --help} and the near names all read this. */
enum Flag {
    CODE(Group.PROGRAM, "-e", "CODE", "run CODE in place of a file"),
    STDIN(Group.PROGRAM, "-", "", "read the program from standard input"),
    INTERACTIVE(Group.PROGRAM, "-i", "", "run the program, then start the REPL with its variables"),
    TRACE(Group.PROGRAM, "--trace", "TAPE", "record the program's inputs; EIGS_REPLAY=TAPE plays them back"),
    TIMEOUT(Group.PROGRAM, Timeout.FLAG, "SECONDS", "end the program with status 124 if it runs for longer"),
    OBSERVE(Group.PROGRAM, "--observe", "", "record every variable, so that SIGUSR1 shows all trajectories"),
    HEAP_REPORT(Group.PROGRAM, "--heap-report", "", "report what holds the heap at the end, or when it runs out"),
    DISASSEMBLE(Group.PROGRAM, "--disasm", "", "print the program's bytecode, and run nothing"),
    PROFILE(Group.PROGRAM, "--profile", "", "report time by function and line, and draw it in " + Profiler.PICTURE),
    PROFILE_TO(Group.PROGRAM, "--profile-to", "SVG", "the same, with another file for the flame graph"),
    JIT_LOG(Group.PROGRAM, "--jit-log", "", "say what is compiled, and why machine code gives up"),
    DUMP_ASM(Group.PROGRAM, "--dump-asm", "", "print all machine code as it is made"),
    END(Group.PROGRAM, "--", "", "the next word is the file, even if it starts with a dash"),

    TEST(
            Group.TOOL,
            "--test",
            "[--json] [--junit FILE] [--trace-on-fail] [--timeout SECONDS] [PATH...]",
            "run the test_*.eigs files in and below each folder"),
    FORMAT(Group.TOOL, "--fmt", "[--write | --check] FILE...", "lay out source in the standard way"),
    LINT(Group.TOOL, "--lint", "[--json] [--lint-level error|warning] PATH...", "look for likely mistakes"),
    NEW(Group.TOOL, "--new", "NAME", "start a project, with a test, in a new folder"),
    PACKAGES(
            Group.TOOL,
            "--pkg",
            "add | remove | install | update | verify | list | help",
            "manage the project's packages"),
    BUNDLE(
            Group.TOOL,
            "--bundle",
            "FILE OUTPUT [--with-java] [--with-tape TAPE] [--with-files PATH]...",
            "make one executable file of a program and all that it imports"),
    LANGUAGE_SERVER(Group.TOOL, "--lsp", "", "serve an editor over standard input and output, as eigenlsp does"),
    DEBUG(Group.TOOL, "--debug", "FILE [ARGUMENT...]", "run a program under the debugger"),
    STEP(Group.TOOL, "--step", "TAPE [FILE]", "debug a recorded run, forwards and backwards"),
    DAP(Group.TOOL, "--dap", "", "serve either kind of debugging to an editor, as eigsdap does"),
    API(Group.TOOL, "--api", "[--json] [FILTER]", "list the builtins and the functions of the modules"),
    TOKENS(Group.TOOL, "--dump-tokens", "FILE", "list the tokens of a file"),
    BUILD_INFO(Group.TOOL, "--build-info", "", "print the release, the extensions, the JIT's target and the platform"),
    VERSION(Group.TOOL, "--version -v", "", "print the version of the language"),
    HELP(Group.TOOL, "--help -h", "", "print this text");

    enum Group {
        /** Says which program runs, or how. */
        PROGRAM,
        /** Comes first, and takes the rest of the command line. */
        TOOL
    }

    final Group group;
    final String operands;
    final String description;
    private final String spellings;

    Flag(Group group, String spellings, String operands, String description) {
        this.group = group;
        this.spellings = spellings;
        this.operands = operands;
        this.description = description;
    }

    List<String> spellings() {
        return List.of(spellings.split(" "));
    }

    static @Nullable Flag spelled(String word) {
        for (Flag flag : values()) {
            if (flag.spellings().contains(word)) {
                return flag;
            }
        }
        return null;
    }
}
