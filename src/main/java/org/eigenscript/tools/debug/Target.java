package org.eigenscript.tools.debug;

import java.util.List;

/**
 * A program under the debugger, live or recorded. Both front ends see it only through this. Text is in byte strings, and a
 * file goes by its real path. The numbers of frames and references hold until the program moves.
 *
 * <p>One thread calls these methods, except that any may call {@link #pause}. Each can throw a {@link Refusal}.
 */
public interface Target extends AutoCloseable {
    /** A request that cannot be met. The message is for the user. */
    final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Refusal(String message) {
            super(message, null, false, false);
        }

        public String text() {
            return String.valueOf(getMessage());
        }
    }

    /** May be called on any thread, and before the method that caused the news has returned. */
    interface Listener {
        void stopped(Stop stop);

        void ended(int status);
    }

    enum Motion {
        CONTINUE,
        STEP_IN,
        STEP_OVER,
        STEP_OUT,
        CONTINUE_BACK,
        STEP_BACK;

        public boolean isBackward() {
            return this == CONTINUE_BACK || this == STEP_BACK;
        }
    }

    enum Reason {
        ENTRY,
        STEP,
        BREAKPOINT,
        PAUSE,
        EXCEPTION,
        /** A tape goes no further. */
        END
    }

    /** The note is the error, or why a condition has no answer. It is often empty. */
    record Stop(Reason reason, int strand, String note) {}

    /** An empty condition always holds. */
    record Breakpoint(int line, String condition) {}

    /** Where a breakpoint has come to lie. The problem is why it cannot be reached, or empty. */
    record Placed(int line, String problem) {}

    /** A thread or a task. */
    record Strand(int id, String name) {}

    /** The file is empty if it is unknown. */
    record Frame(int id, String function, String file, int line) {}

    record Scope(String name, int reference) {
        public static final String LOCALS = "Locals";
        public static final String MODULE = "Module";
        public static final String GLOBALS = "Globals";
    }

    /**
     * A variable, an item of one, or the value of an expression.
     *
     * @param verdict what the observer reports of a number; otherwise empty
     * @param assignments 0 if nobody has counted
     * @param path an expression that names it in its frame, or empty
     * @param reference that of its children, or 0: a container's items, or else the variable's trajectory
     */
    record Variable(
            String name, String value, String verdict, long assignments, String path, int reference, int children) {}

    /**
     * One point of a trajectory.
     *
     * @param number from 1
     * @param line 0 if unknown
     */
    record Assignment(long number, int line, String value, String verdict) {
        public Variable asChild() {
            return new Variable("#" + number, (line == 0 ? "" : "line " + line + ": ") + value, verdict, 0, "", 0, 0);
        }
    }

    /** The main file, or empty if unknown. */
    String script();

    /** Replaces the breakpoints of a file. */
    List<Placed> setBreakpoints(String file, List<Breakpoint> breakpoints);

    void setStopsAtErrors(boolean stops);

    void start(boolean stopsAtEntry);

    void resume(Motion motion, int strand);

    void pause();

    List<Strand> strands();

    /** Innermost first. */
    List<Frame> frames(int strand);

    /** Innermost first. */
    List<Scope> scopes(int frame);

    List<Variable> variables(int reference, int start, int count);

    Variable evaluate(int frame, String text);

    /** The latest assignments of a variable that a frame can see, oldest first. */
    List<Assignment> trajectory(int frame, String name, int most);

    @Override
    void close();
}
