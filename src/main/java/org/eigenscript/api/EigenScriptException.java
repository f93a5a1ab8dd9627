package org.eigenscript.api;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A script did not run to its end. Unless the kind is {@link Kind#INTERNAL}, the VM can go on being used. */
public final class EigenScriptException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why. All but the last three are the kinds that a script's {@code catch} sees. Later releases may add more. */
    public enum Kind {
        /** A name has no value. */
        UNDEFINED_NAME,
        /** A value has the wrong type. */
        TYPE_MISMATCH,
        /** A value of the right type is not acceptable, or a {@link HostFunction} has failed. */
        VALUE,
        /** An index is out of range. */
        INDEX_RANGE,
        /** A text is malformed. */
        PARSE,
        /** A file or a stream has failed. */
        IO,
        /** The heap is full, or calls nest too deep. */
        LIMIT,
        /** A restricted VM has denied something, or has used up its steps or its memory. */
        SANDBOX,
        /** {@link EigenScript#interrupt}, Java's interrupt or closing has stopped the script. */
        INTERRUPT,
        /** An {@code assert} has failed. */
        ASSERT,
        /** Every task is blocked. */
        DEADLOCK,
        /** The VM itself has failed, and is good only for closing. */
        INTERNAL,
        /** The script threw a value of its own, which is the {@link #value}. */
        THROWN,
        /** The script called {@code exit}. Its status is the {@link #value}, an {@code Integer}. */
        EXIT,
        /** The {@linkplain EigenScript.Builder#timeLimit time limit} has passed. */
        TIMEOUT
    }

    /**
     * One call that was under way.
     *
     * @param function its name; {@code <module>} for the top level of a text
     * @param file the path of a file, or the name that a text was given
     * @param line counted from 1
     */
    public record Frame(String function, String file, int line) implements Serializable {}

    private final Kind kind;
    private final List<Frame> trace;
    private final String report;
    private final transient @Nullable Object value;

    /** For a {@link HostFunction} to raise an error of one of the kinds that scripts see. */
    public EigenScriptException(Kind kind, String message) {
        this(kind, message, null);
    }

    EigenScriptException(Kind kind, String message, @Nullable Throwable cause) {
        this(kind, message, List.of(), message + "\n", null, cause);
    }

    EigenScriptException(
            Kind kind,
            String message,
            List<Frame> trace,
            String report,
            @Nullable Object value,
            @Nullable Throwable cause) {
        super(Objects.requireNonNull(message), cause);
        this.kind = Objects.requireNonNull(kind);
        this.trace = List.copyOf(trace);
        this.report = report;
        this.value = value;
    }

    /** Why the script ended. */
    public Kind kind() {
        return kind;
    }

    /** The message as a script's {@code catch} would see it, without its place. */
    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    /** The line of the innermost frame, or 0 if no line is to blame. */
    public int line() {
        return trace.isEmpty() ? 0 : trace.getFirst().line();
    }

    /** The script's calls, innermost first, up to 1,024 of them. A malformed text has one frame, for its fault. */
    public List<Frame> scriptTrace() {
        return trace;
    }

    /** The whole diagnosis as the command prints it, with an excerpt and advice. It is for people; its form may change. */
    public String report() {
        return report;
    }

    /** What goes with {@link Kind#THROWN} and {@link Kind#EXIT}, and otherwise null. It is not serialized. */
    public @Nullable Object value() {
        return value;
    }

    @Override
    public String toString() {
        String place = trace.isEmpty() ? "" : " at " + trace.getFirst().file() + ":" + line();
        return getClass().getName() + ": " + kind + place + ": " + getMessage();
    }
}
