package org.eigenscript.repl;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eigenscript.builtins.plot.Plots;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Disassembler;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.Assembly;
import org.eigenscript.platform.Console;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.hosting.Session;
import org.eigenscript.vm.ops.ValueText;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Carries out an entry: a command if it starts with a colon, and otherwise code. */
final class Commands {
    /** An argument in brackets is optional. */
    @SuppressWarnings("ImmutableEnumChecker")
    enum Command {
        HELP("[NAME]", "this text, or the help for a function, module or keyword", Commands::help),
        LOAD("FILE", "run a file here, keeping what it defines", Commands::load),
        TIME("CODE", "run code, and say how long it took", Commands::time),
        VARS("", "list the variables", (commands, _) -> commands.variables()),
        BYTECODE("FUNCTION", "show what a function compiles to", Commands::bytecode),
        ASM("FUNCTION", "show its machine code, for the calls made so far", Commands::asm),
        HEAP("", "show what holds memory", (commands, _) -> commands.heap()),
        PLOT("CODE", "draw a list or other data, or a variable's recent numbers and verdicts", Commands::plot);

        final String word = ":" + name().toLowerCase(Locale.ROOT);
        final String argument;
        final String doc;
        private final BiConsumer<Commands, String> action;

        Command(String argument, String doc, BiConsumer<Commands, String> action) {
            this.argument = argument;
            this.doc = doc;
            this.action = action;
        }

        String usage() {
            return (word + " " + argument).strip();
        }

        private boolean takes(String given) {
            return argument.startsWith("[") || argument.isEmpty() == given.isEmpty();
        }

        /** The command that an entry starts with, or null. */
        static @Nullable Command of(String entry) {
            String word = firstWord(entry);
            return Arrays.stream(values())
                    .filter(command -> command.word.equals(word))
                    .findAny()
                    .orElse(null);
        }
    }

    private static final String ECHO = "=> ";

    private final Session session;
    private final Names names;
    private final Frontend frontend;
    private final VmThread thread;
    private final Console console;

    Commands(Session session, Names names, Frontend frontend) {
        this.session = session;
        this.names = names;
        this.frontend = frontend;
        thread = session.thread();
        console = thread.host().console();
    }

    static boolean isCommand(String entry) {
        return entry.stripLeading().startsWith(":");
    }

    private static String firstWord(String entry) {
        return entry.stripLeading().split("\\s", 2)[0];
    }

    private static String argumentOf(String entry) {
        return entry.stripLeading().substring(firstWord(entry).length()).stripLeading();
    }

    /** The end of an entry that is code, which may be all of it or none. */
    static String codeOf(String entry) {
        if (!isCommand(entry)) {
            return entry;
        }
        Command command = Command.of(entry);
        return command == Command.TIME || command == Command.PLOT ? argumentOf(entry) : "";
    }

    void run(String entry) {
        try {
            if (isCommand(entry)) {
                runCommand(entry);
            } else if (!entry.isBlank()) {
                echo(evaluate(entry));
            }
        } catch (ScriptError e) {
            // Showing a value takes memory too.
            refuse(e.text());
        }
    }

    private void runCommand(String entry) {
        Command command = Command.of(entry);
        String argument = argumentOf(entry).strip();
        if (command == null) {
            refuse("unknown command '" + firstWord(entry) + "' (try :help)");
        } else if (!command.takes(argument)) {
            refuse("usage: " + command.usage());
        } else {
            command.action.accept(this, argument);
        }
    }

    private void refuse(String message) {
        console.err("Error: " + message + "\n");
    }

    private long evaluate(String code) {
        return session.runEntry(Source.of(Entries.SOURCE_NAME, code + "\n"));
    }

    /** The value is owned. */
    private void echo(long value) {
        if (value == Session.FAILED || value == Value.NULL) {
            return;
        }
        try {
            Screen screen = frontend.screen();
            String text =
                    screen.isRich() ? new Layout(thread, screen).of(value, ECHO.length()) : ValueText.of(thread, value);
            console.out(screen.paint(TextRole.FAINT, ECHO) + text + "\n");
        } finally {
            thread.heap().release(value);
        }
    }

    private void help(String name) {
        Help help = new Help(names, frontend.screen());
        String text = name.isEmpty() ? help.overview() : help.about(name);
        if (text == null) {
            refuse("no help for '" + name + "'");
        } else {
            console.out(text);
        }
    }

    private void load(String path) {
        boolean isQuoted = path.length() > 1 && path.startsWith("\"") && path.endsWith("\"");
        String file = Completions.expandHome(thread.host(), isQuoted ? path.substring(1, path.length() - 1) : path);
        if (thread.host().isFile(file)) {
            thread.heap().release(session.load(file));
        } else {
            refuse("cannot read file '" + file + "'");
        }
    }

    private void time(String code) {
        long start = System.nanoTime();
        long value = evaluate(code);
        double millis = (System.nanoTime() - start) / 1e6;
        echo(value);
        String time = millis < 1000
                ? String.format(Locale.ROOT, "%.2f ms", millis)
                : String.format(Locale.ROOT, "%.2f s", millis / 1000);
        console.out(frontend.screen().paint(TextRole.FAINT, "took " + time) + "\n");
    }

    private void variables() {
        Map<String, Long> variables = names.variables();
        if (variables.isEmpty()) {
            console.out("no variables yet\n");
        }
        Screen screen = frontend.screen();
        Layout layout = new Layout(thread, screen);
        int nameWidth =
                variables.keySet().stream().mapToInt(String::length).max().orElse(0);
        int typeWidth = variables.values().stream()
                .mapToInt(cell -> Value.typeName(Cells.value(cell)).length())
                .max()
                .orElse(0);
        variables.forEach((name, cell) -> {
            long value = Cells.value(cell);
            String start = Screen.pad(name, nameWidth + 2)
                    + screen.paint(TextRole.FAINT, Screen.pad(Value.typeName(value), typeWidth + 2));
            console.out(start + layout.oneLine(value, screen.columns() - 1 - Screen.width(start)) + "\n");
        });
    }

    private void bytecode(String name) {
        withChunk(name, chunk -> console.out(Disassembler.text(thread.heap().space(), chunk)));
    }

    private void asm(String name) {
        withChunk(name, chunk -> console.out(Assembly.ofFunction(thread, chunk)));
    }

    private void withChunk(String name, Consumer<Chunk> action) {
        long value = names.valueOf(name);
        if (Value.isFunction(value)) {
            action.accept(Chunk.toRun(thread.heap(), value));
        } else if (value == Value.UNBOUND && !names.isBuiltin(name)) {
            refuse("undefined variable '" + name + "'");
        } else {
            refuse("'" + name + "' is no script function (got "
                    + (value == Value.UNBOUND ? "builtin" : Value.typeName(value)) + ")");
        }
    }

    private void heap() {
        console.out(session.heapReport());
    }

    private void plot(String code) {
        PlotCommand plots = new PlotCommand(thread, frontend.screen());
        Long cell = session.variables().get(code);
        if (cell != null && !Plots.isData(Cells.value(cell))) {
            console.out(plots.ofVariable(code, cell));
            return;
        }
        long value = evaluate(code);
        if (value != Session.FAILED) {
            console.out(plots.ofValue(value));
        }
    }
}
