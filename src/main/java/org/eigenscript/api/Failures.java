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
                failure.thrown() == Value.UNBOUND ? Kind.valueOf(failure.kind().name()) : Kind.THROWN,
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
            default -> ErrorKind.valueOf(error.kind().name());
        };
        return Raised.causedBy(thrown, kind, Bytes.fromPlatform(error.getMessage()));
    }
}
