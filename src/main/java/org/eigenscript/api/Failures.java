package org.eigenscript.api;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.api.EigenScriptException.Frame;
import org.eigenscript.api.EigenScriptException.Kind;
import org.eigenscript.compiler.Compiler;
import org.eigenscript.heap.ErrorKind;
import org.eigenscript.heap.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.Embedding;
import org.eigenscript.vm.Exit;
import org.eigenscript.vm.Raised;
import org.jspecify.annotations.Nullable;

/** Translates between the errors of scripts and the exceptions of applications. */
final class Failures {
    private Failures() {}

    static EigenScriptException of(Embedding.Failure failure, @Nullable Object thrown) {
        List<Frame> trace = new ArrayList<>();
        for (Raised.Frame frame : failure.trace()) {
            trace.add(new Frame(Bytes.toPlatform(frame.function()), Bytes.toPlatform(frame.file()), frame.line()));
        }
        return new EigenScriptException(
                failure.thrown() == Value.UNBOUND ? publicKind(failure.kind()) : Kind.THROWN,
                Bytes.toPlatform(failure.message()),
                trace,
                Bytes.toPlatform(failure.report()),
                thrown,
                failure.cause());
    }

    static EigenScriptException of(SyntaxException error, Source source) {
        Frame place = new Frame(Compiler.UNIT_NAME, Bytes.toPlatform(source.name()), error.line());
        return new EigenScriptException(
                Kind.PARSE,
                Bytes.toPlatform(error.getMessage()),
                List.of(place),
                Bytes.toPlatform(error.report()),
                null,
                null);
    }

    static EigenScriptException of(Exit exit) {
        String message = "the script exited with status " + exit.status();
        return new EigenScriptException(Kind.EXIT, message, List.of(), message + "\n", exit.status(), null);
    }

    /** The reason for which a script was stopped, at the place where it noticed. */
    static EigenScriptException stopped(EigenScriptException reason, EigenScriptException noticed) {
        String details = noticed.report().substring(noticed.report().indexOf('\n') + 1);
        return new EigenScriptException(
                reason.kind(),
                reason.getMessage(),
                noticed.scriptTrace(),
                reason.report() + details,
                null,
                reason.getCause());
    }

    /** What a script meets when the application's function has thrown something. */
    static RuntimeException inScript(String function, Throwable thrown) {
        if (!(thrown instanceof EigenScriptException error)) {
            String message = thrown.getMessage() == null ? thrown.getClass().getName() : thrown.getMessage();
            return Raised.causedBy(thrown, ErrorKind.VALUE, Bytes.fromPlatform(function + ": " + message));
        }
        if (error.kind() == Kind.EXIT && error.value() instanceof Integer status) {
            return new Exit(status);
        }
        ErrorKind kind = switch (error.kind()) {
            // An internal error that arrives so is another VM's, or made up.
            case THROWN, EXIT, INTERNAL -> ErrorKind.VALUE;
            case TIMEOUT -> ErrorKind.LIMIT;
            default -> scriptKind(error.kind());
        };
        return Raised.causedBy(thrown, kind, Bytes.fromPlatform(error.getMessage()));
    }

    private static Kind publicKind(ErrorKind kind) {
        return switch (kind) {
            case UNDEFINED_NAME -> Kind.UNDEFINED_NAME;
            case TYPE_MISMATCH -> Kind.TYPE_MISMATCH;
            case VALUE -> Kind.VALUE;
            case INDEX_RANGE -> Kind.INDEX_RANGE;
            case PARSE -> Kind.PARSE;
            case IO -> Kind.IO;
            case LIMIT -> Kind.LIMIT;
            case SANDBOX -> Kind.SANDBOX;
            case INTERRUPT -> Kind.INTERRUPT;
            case ASSERT -> Kind.ASSERT;
            case DEADLOCK -> Kind.DEADLOCK;
            case INTERNAL -> Kind.INTERNAL;
        };
    }

    private static ErrorKind scriptKind(Kind kind) {
        for (ErrorKind candidate : ErrorKind.values()) {
            if (publicKind(candidate) == kind) {
                return candidate;
            }
        }
        throw new IllegalArgumentException("scripts have no error of kind " + kind);
    }
}
