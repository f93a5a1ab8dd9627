package org.eigenscript.vm.errors;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.syntax.Source;
import org.jspecify.annotations.Nullable;

/** A script error on its way up the stack, with the place where it arose and the frames that it has left. */
public final class Raised extends ScriptError {
    private static final long serialVersionUID = 1;

    /** A trace shows this many lines from each end. */
    private static final int TRACE_EDGE = 20;

    /** One call in an error's trace, in byte strings. */
    public record Frame(String function, String file, int line) {}

    /** Frames in a row that stood at the same instruction. */
    private static final class Run {
        final Chunk chunk;
        final int pc;
        int frames = 1;

        Run(Chunk chunk, int pc) {
            this.chunk = chunk;
            this.pc = pc;
        }
    }

    private final boolean carriesValue;
    private final transient List<Run> trace = new ArrayList<>();
    private transient @Nullable Run origin;
    private boolean hasPlace = true;
    private boolean isFinal;
    private @Nullable Exit exit;

    /** The next frame that it reaches is in its trace already. */
    private boolean isResumed;

    private @Nullable Throwable javaCause;

    /** An error carries a value if the script threw one of its own, which its thread holds meanwhile. */
    public Raised(ErrorKind kind, String text, boolean carriesValue) {
        super(kind, text);
        this.carriesValue = carriesValue;
    }

    /** An error that no line of the script caused. */
    public static Raised withoutPlace(ErrorKind kind, String text) {
        Raised error = new Raised(kind, text, false);
        error.hasPlace = false;
        return error;
    }

    /** What runs the {@code finally} blocks of a killed task or, given an exit, of the code that asked for that. */
    public static Raised ending(@Nullable Exit exit) {
        Raised error = withoutPlace(ErrorKind.INTERRUPT, "interrupted");
        error.isFinal = true;
        error.exit = exit;
        return error;
    }

    /** Whether it is an {@link #ending}, which no {@code catch} takes. */
    public boolean isFinal() {
        return isFinal;
    }

    /** What to throw for it to go on from a {@code finally}. */
    public RuntimeException resumed() {
        isResumed = true;
        return exit != null ? exit : this;
    }

    /** An error that an embedding application's own code caused. */
    public static Raised causedBy(Throwable cause, ErrorKind kind, String text) {
        Raised error = new Raised(kind, text, false);
        error.javaCause = cause;
        return error;
    }

    public @Nullable Throwable javaCause() {
        return javaCause;
    }

    public static Raised of(ScriptError error) {
        return error instanceof Raised raised ? raised : new Raised(error.kind(), error.text(), false);
    }

    public boolean carriesValue() {
        return carriesValue;
    }

    public int line() {
        return origin == null ? 0 : origin.chunk.line(origin.pc);
    }

    /** The name of the text that {@link #line} is in; null if no line of the script caused it. */
    public @Nullable String file() {
        return origin == null
                ? null
                : Objects.requireNonNull(origin.chunk.source).name();
    }

    /** Notes a frame that the error has reached. */
    public void reach(Chunk chunk, int pc) {
        if (chunk.source == null || isResumed) {
            isResumed = false;
            return;
        }
        if (!trace.isEmpty() && trace.getLast().chunk == chunk && trace.getLast().pc == pc) {
            trace.getLast().frames++;
        } else {
            trace.add(new Run(chunk, pc));
        }
        // Stack bytecode need not give lines, and then the error is that of the line that ran it.
        if (hasPlace && chunk.line(pc) != 0 && (origin == null || (isBundled(origin.chunk) && !isBundled(chunk)))) {
            origin = trace.getLast();
        }
    }

    /** An error in a standard module belongs to the line that called the module, as a builtin's does. */
    private static boolean isBundled(Chunk chunk) {
        return Objects.requireNonNull(chunk.source).name().startsWith(Source.BUNDLED);
    }

    /** Up to a number of the frames that it has left, innermost first. */
    public List<Frame> frames(int most) {
        List<Frame> frames = new ArrayList<>();
        for (Run run : trace) {
            for (int i = 0; i < run.frames && frames.size() < most; i++) {
                frames.add(new Frame(
                        run.chunk.signature.name(),
                        Objects.requireNonNull(run.chunk.source).name(),
                        run.chunk.line(run.pc)));
            }
        }
        return frames;
    }

    /** The first line for a built-in error. */
    public String headline() {
        return "Error line " + line() + ": " + text();
    }

    /** The code where it arose; null if no line of the script caused it. */
    public @Nullable Chunk chunk() {
        return origin == null ? null : origin.chunk;
    }

    /** The instruction of {@link #chunk} where it arose. */
    public int pc() {
        return origin == null ? 0 : origin.pc;
    }

    /** A line for each frame that it has left. */
    public String trace(String workingDirectory) {
        StringBuilder text = new StringBuilder();

        long skipped = 0;
        for (int i = 0; i < trace.size(); i++) {
            Run run = trace.get(i);
            if (i >= TRACE_EDGE && i < trace.size() - TRACE_EDGE) {
                skipped += run.frames;
                continue;
            }
            if (skipped > 0) {
                text.append("  ... ").append(skipped).append(" more frames\n");
                skipped = 0;
            }
            String line = "  at " + run.chunk.signature.name() + " (" + fileName(workingDirectory, run.chunk) + ":"
                    + run.chunk.line(run.pc) + ")\n";
            text.append(
                    run.frames <= TRACE_EDGE
                            ? line.repeat(run.frames)
                            : line + "  ... the same frame " + (run.frames - 1) + " more times\n");
        }
        return text.toString();
    }

    /** A file in or below the working directory goes by its path from there. */
    private static String fileName(String workingDirectory, Chunk chunk) {
        String name = Objects.requireNonNull(chunk.source).name();
        String here = workingDirectory + "/";
        return name.startsWith(here) ? name.substring(here.length()) : name;
    }
}
