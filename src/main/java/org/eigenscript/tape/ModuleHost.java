package org.eigenscript.tape;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.Set;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.PauseSource;
import org.jspecify.annotations.Nullable;

/** The host as the search for modules sees it in a run with a tape, which holds every answer that steers the search. */
final class ModuleHost implements Interceptor {
    /** Each takes a string or nothing, and gives a string, bytes or a boolean. */
    private static final Set<String> TAPED =
            Set.of("env", "exists", "isDirectory", "isFile", "readFile", "realPath", "workingDirectory");

    private final Host real;
    private final PauseSource pauses;
    private final @Nullable ModuleAnswers replayed;
    private final @Nullable Recorder recorder;

    private ModuleHost(Host real, PauseSource pauses, @Nullable ModuleAnswers replayed, @Nullable Recorder recorder) {
        this.real = real;
        this.pauses = pauses;
        this.replayed = replayed;
        this.recorder = recorder;
    }

    static Host around(Host real, PauseSource pauses, @Nullable ModuleAnswers replayed, @Nullable Recorder recorder) {
        return new ModuleHost(real, pauses, replayed, recorder).as(Host.class);
    }

    @Override
    public @Nullable Object intercept(Method method, Object[] arguments) throws Throwable {
        if (!TAPED.contains(method.getName())) {
            return Interceptor.forward(real, method, arguments);
        }
        String argument = arguments.length == 0 ? "" : (String) arguments[0];
        ModuleAnswers.Question question = new ModuleAnswers.Question(method.getName(), argument);
        String text = null;
        try {
            text = replayed != null
                    ? replayed.ask(asRecorded(replayed, question))
                    : text(Interceptor.forward(real, method, arguments));
        } finally {
            if (recorder != null) {
                recorder.module(pauses, question, text);
            }
        }
        return value(method, argument, text, arguments);
    }

    /** The main script is on disk, and may be named in another way than it was. */
    private ModuleAnswers.Question asRecorded(ModuleAnswers tape, ModuleAnswers.Question question) {
        boolean isOfFile =
                question.method().equals("isFile") || question.method().equals("realPath");
        String spelling = isOfFile && !tape.knows(question)
                ? tape.argumentOf("realPath", real.realPath(question.argument()))
                : null;
        return spelling == null ? question : new ModuleAnswers.Question(question.method(), spelling);
    }

    private static @Nullable String text(@Nullable Object answer) {
        if (answer instanceof byte[] bytes) {
            return Bytes.decode(bytes);
        }
        return answer == null || Objects.equals(answer, false) ? null : answer.toString();
    }

    private @Nullable Object value(Method method, String argument, @Nullable String text, Object[] arguments)
            throws Throwable {
        if (method.getReturnType() == boolean.class) {
            return text != null;
        }
        if (method.getReturnType() == byte[].class) {
            return bytes(argument, text);
        }
        // A path always has an answer, even one that the recorded run never asked about.
        return text != null || method.getName().equals("env") ? text : Interceptor.forward(real, method, arguments);
    }

    private static byte[] bytes(String path, @Nullable String text) throws IOException {
        if (text == null) {
            throw new NoSuchFileException(Bytes.toPlatform(path));
        }
        return Bytes.encode(text);
    }
}
