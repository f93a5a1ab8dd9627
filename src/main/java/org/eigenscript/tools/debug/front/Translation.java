package org.eigenscript.tools.debug.front;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.StoppedEventArgumentsReason;
import org.eclipse.lsp4j.debug.Thread;
import org.eclipse.lsp4j.debug.Variable;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.debug.ProgramText;
import org.eigenscript.tools.debug.Target;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** Between a {@link Target}'s records and the protocol's, which have Unicode text and may count lines from 0. */
final class Translation {
    private final Host host;

    /** The standard modules that frames have been in. An editor cannot open those, and asks for their text by number. */
    private final List<String> bundled = new ArrayList<>();

    private int lineShift;
    private int firstColumn = 1;

    Translation(Host host) {
        this.host = host;
    }

    void adopt(InitializeRequestArguments editor) {
        lineShift = Boolean.FALSE.equals(editor.getLinesStartAt1()) ? 1 : 0;
        firstColumn = Boolean.FALSE.equals(editor.getColumnsStartAt1()) ? 0 : 1;
    }

    String file(Source source) {
        Integer reference = source.getSourceReference();
        if (reference != null && reference > 0) {
            return bundled(reference);
        }
        if (source.getPath() == null) {
            throw new Refusal("the source has no path");
        }
        return host.realPath(Bytes.fromPlatform(source.getPath()));
    }

    private String bundled(int reference) {
        if (reference < 1 || reference > bundled.size()) {
            throw new Refusal("there is no such source");
        }
        return bundled.get(reference - 1);
    }

    String content(int reference) {
        return Bytes.toPlatform(ProgramText.read(host, bundled(reference)).text());
    }

    List<Target.Breakpoint> breakpoints(SourceBreakpoint @Nullable [] wanted) {
        return wanted == null
                ? List.of()
                : Arrays.stream(wanted)
                        .map(one -> new Target.Breakpoint(
                                one.getLine() + lineShift,
                                Bytes.fromPlatform(Objects.requireNonNullElse(one.getCondition(), "")
                                        .strip())))
                        .toList();
    }

    Breakpoint breakpoint(int id, Target.Placed placed) {
        Breakpoint breakpoint = new Breakpoint();
        breakpoint.setId(id);
        breakpoint.setLine(placed.line() - lineShift);
        breakpoint.setVerified(placed.problem().isEmpty());
        breakpoint.setMessage(orNull(placed.problem()));
        return breakpoint;
    }

    StackFrame frame(Target.Frame frame) {
        StackFrame shown = new StackFrame();
        shown.setId(frame.id());
        shown.setName(Bytes.toPlatform(frame.function()));
        shown.setLine(frame.line() - lineShift);
        shown.setColumn(firstColumn);
        String file = frame.file();
        Source source = new Source();
        source.setName(Bytes.toPlatform(file.substring(file.lastIndexOf('/') + 1)));
        if (ModuleFinder.isBundled(file)) {
            if (!bundled.contains(file)) {
                bundled.add(file);
            }
            source.setSourceReference(bundled.indexOf(file) + 1);
            shown.setSource(source);
        } else if (file.startsWith("/")) {
            source.setPath(Bytes.toPlatform(file));
            shown.setSource(source);
        }
        return shown;
    }

    static Thread thread(Target.Strand strand) {
        Thread thread = new Thread();
        thread.setId(strand.id());
        thread.setName(Bytes.toPlatform(strand.name()));
        return thread;
    }

    static Scope scope(Target.Scope scope) {
        Scope shown = new Scope();
        shown.setName(scope.name());
        shown.setVariablesReference(scope.reference());
        return shown;
    }

    static Variable variable(Target.Variable variable) {
        Variable shown = new Variable();
        shown.setName(Bytes.toPlatform(variable.name()));
        shown.setValue(Bytes.toPlatform(variable.value())
                + (variable.verdict().isEmpty() ? "" : "  [" + variable.verdict() + "]"));
        shown.setEvaluateName(orNull(variable.path()));
        shown.setVariablesReference(variable.reference());
        shown.setIndexedVariables(variable.reference() == 0 ? null : variable.children());
        return shown;
    }

    static StoppedEventArguments stop(Target.Stop stop) {
        StoppedEventArguments event = new StoppedEventArguments();
        event.setReason(
                switch (stop.reason()) {
                    case ENTRY -> StoppedEventArgumentsReason.ENTRY;
                    case STEP, END -> StoppedEventArgumentsReason.STEP;
                    case BREAKPOINT -> StoppedEventArgumentsReason.BREAKPOINT;
                    case PAUSE -> StoppedEventArgumentsReason.PAUSE;
                    case EXCEPTION -> StoppedEventArgumentsReason.EXCEPTION;
                });
        event.setThreadId(stop.strand());
        event.setAllThreadsStopped(true);
        event.setText(orNull(stop.note()));
        return event;
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : Bytes.toPlatform(text);
    }
}
