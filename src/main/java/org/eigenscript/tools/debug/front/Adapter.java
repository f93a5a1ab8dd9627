package org.eigenscript.tools.debug.front;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.BreakpointEventArguments;
import org.eclipse.lsp4j.debug.BreakpointEventArgumentsReason;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.CapabilitiesEventArguments;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ContinueResponse;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.ExceptionBreakpointsFilter;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetExpressionArguments;
import org.eclipse.lsp4j.debug.SetExpressionResponse;
import org.eclipse.lsp4j.debug.SourceArguments;
import org.eclipse.lsp4j.debug.SourceResponse;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.Thread;
import org.eclipse.lsp4j.debug.ThreadsResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesArgumentsFilter;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.tape.Tape;
import org.eigenscript.tools.debug.Launcher;
import org.eigenscript.tools.debug.Target;
import org.eigenscript.tools.debug.Target.Motion;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.tools.debug.live.LiveTarget;
import org.eigenscript.tools.debug.recorded.TapeTarget;
import org.jspecify.annotations.Nullable;

/** The Debug Adapter Protocol's requests, each as a call of a {@link Target}. */
final class Adapter implements IDebugProtocolServer, Target.Listener {
    private static final String UNCAUGHT = "uncaught";

    /** The most children for an editor that does not ask for them in pages. */
    private static final int MAX_CHILDREN = 10_000;

    private final Host host;
    private final Launcher launcher;
    private final Connection connection;
    private final Translation translation;

    /** What the editor has asked for, by file. It may do so before it launches. */
    private final Map<String, Wanted> breakpoints = new LinkedHashMap<>();

    private record Wanted(List<Target.Breakpoint> breakpoints, int firstId) {}

    private int nextBreakpointId = 1;
    private boolean stopsAtErrors = true;
    private boolean isConfigured;
    private @Nullable Target target;
    private boolean stopsAtEntry;
    private boolean ignoresBreakpoints;
    private volatile int stoppedStrand;

    Adapter(Host host, Launcher launcher, Connection connection) {
        this.host = host;
        this.launcher = launcher;
        this.connection = connection;
        translation = new Translation(host);
    }

    private static <T extends @Nullable Object> CompletableFuture<T> answer(Supplier<T> work) {
        String message;
        try {
            return CompletableFuture.completedFuture(work.get());
        } catch (Refusal e) {
            message = Bytes.toPlatform(e.text());
        } catch (RuntimeException e) {
            message = "the request lacks an argument, or met an internal error: " + e;
        }
        return CompletableFuture.failedFuture(
                new ResponseErrorException(new ResponseError(ResponseErrorCode.RequestFailed, message, null)));
    }

    @SuppressWarnings("NullAway")
    private static CompletableFuture<Void> perform(Runnable work) {
        return answer(() -> {
            work.run();
            return null;
        });
    }

    private Target target() {
        if (target == null) {
            throw new Refusal("no program has been launched");
        }
        return target;
    }

    @Override
    public CompletableFuture<Capabilities> initialize(@Nullable InitializeRequestArguments arguments) {
        if (arguments != null) {
            translation.adopt(arguments);
        }
        ExceptionBreakpointsFilter uncaught = new ExceptionBreakpointsFilter();
        uncaught.setFilter(UNCAUGHT);
        uncaught.setLabel("Uncaught errors");
        uncaught.setDefault_(true);

        Capabilities capabilities = new Capabilities();
        capabilities.setExceptionBreakpointFilters(new ExceptionBreakpointsFilter[] {uncaught});
        capabilities.setSupportsConfigurationDoneRequest(true);
        capabilities.setSupportsConditionalBreakpoints(true);
        capabilities.setSupportsDelayedStackTraceLoading(true);
        capabilities.setSupportsEvaluateForHovers(true);
        capabilities.setSupportsSetExpression(true);
        capabilities.setSupportsStepBack(true);
        connection.send(client -> client.initialized());
        return CompletableFuture.completedFuture(capabilities);
    }

    @Override
    public CompletableFuture<Void> launch(@Nullable Map<String, Object> arguments) {
        return perform(() -> {
            if (target != null) {
                throw new Refusal("a program has been launched already");
            }
            Configuration configuration = new Configuration(Objects.requireNonNullElse(arguments, Map.of()));
            boolean isTape = !configuration.text("tape").isEmpty();
            ignoresBreakpoints = configuration.flag("noDebug", false);
            stopsAtEntry = configuration.flag("stopOnEntry", isTape) && !ignoresBreakpoints;
            Host own = configuration.host(
                    host,
                    new OutputEvents(connection, OutputEventArgumentsCategory.STDOUT),
                    new OutputEvents(connection, OutputEventArgumentsCategory.STDERR));
            target = isTape ? openTape(own, configuration) : openProgram(own, configuration);
            target.setStopsAtErrors(stopsAtErrors && !ignoresBreakpoints);
            breakpoints.forEach((file, wanted) -> place(file, wanted).forEach(this::announce));
            if (isConfigured) {
                target().start(stopsAtEntry);
            }
        });
    }

    private Target openTape(Host own, Configuration configuration) {
        String tape = configuration.text("tape");
        String source = configuration.text(configuration.text("source").isEmpty() ? "program" : "source");
        try {
            TapeTarget opened = DebugCommands.openTape(own, tape, source, this);
            say("tape " + tape + ": " + opened.statistics());
            return opened;
        } catch (Tape.Refused e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    private Target openProgram(Host own, Configuration configuration) {
        String program = configuration.text("program");
        if (program.isEmpty()) {
            throw new Refusal("launch needs a 'program' to run, or a 'tape' to read");
        }
        Target opened = new LiveTarget(own, launcher, program, configuration.arguments(), this);
        CapabilitiesEventArguments event = new CapabilitiesEventArguments();
        event.setCapabilities(new Capabilities());
        event.getCapabilities().setSupportsStepBack(false);
        connection.send(client -> client.capabilities(event));
        return opened;
    }

    @Override
    public CompletableFuture<Void> configurationDone(@Nullable ConfigurationDoneArguments arguments) {
        return perform(() -> {
            if (target != null && !isConfigured) {
                target.start(stopsAtEntry);
            }
            isConfigured = true;
        });
    }

    @Override
    public CompletableFuture<SetBreakpointsResponse> setBreakpoints(SetBreakpointsArguments arguments) {
        return answer(() -> {
            String file = translation.file(arguments.getSource());
            Wanted wanted = new Wanted(translation.breakpoints(arguments.getBreakpoints()), nextBreakpointId);
            nextBreakpointId += wanted.breakpoints().size();
            breakpoints.put(file, wanted);
            SetBreakpointsResponse response = new SetBreakpointsResponse();
            response.setBreakpoints(place(file, wanted).toArray(Breakpoint[]::new));
            return response;
        });
    }

    private List<Breakpoint> place(String file, Wanted wanted) {
        List<Target.Placed> placed = target == null || ignoresBreakpoints
                ? wanted.breakpoints().stream()
                        .map(breakpoint -> new Target.Placed(breakpoint.line(), "no program is being debugged"))
                        .toList()
                : target.setBreakpoints(file, wanted.breakpoints());
        List<Breakpoint> answers = new ArrayList<>();
        placed.forEach(one -> answers.add(translation.breakpoint(wanted.firstId() + answers.size(), one)));
        return answers;
    }

    private void announce(Breakpoint breakpoint) {
        BreakpointEventArguments event = new BreakpointEventArguments();
        event.setReason(BreakpointEventArgumentsReason.CHANGED);
        event.setBreakpoint(breakpoint);
        connection.send(client -> client.breakpoint(event));
    }

    @Override
    public CompletableFuture<SetExceptionBreakpointsResponse> setExceptionBreakpoints(
            SetExceptionBreakpointsArguments arguments) {
        return answer(() -> {
            stopsAtErrors = List.of(arguments.getFilters()).contains(UNCAUGHT);
            if (target != null) {
                target.setStopsAtErrors(stopsAtErrors && !ignoresBreakpoints);
            }
            return new SetExceptionBreakpointsResponse();
        });
    }

    @Override
    public CompletableFuture<ContinueResponse> continue_(@Nullable ContinueArguments arguments) {
        return answer(() -> {
            target().resume(Motion.CONTINUE, stoppedStrand);
            ContinueResponse response = new ContinueResponse();
            response.setAllThreadsContinued(true);
            return response;
        });
    }

    @Override
    public CompletableFuture<Void> next(@Nullable NextArguments arguments) {
        return move(Motion.STEP_OVER, arguments == null ? 0 : arguments.getThreadId());
    }

    @Override
    public CompletableFuture<Void> stepIn(@Nullable StepInArguments arguments) {
        return move(Motion.STEP_IN, arguments == null ? 0 : arguments.getThreadId());
    }

    @Override
    public CompletableFuture<Void> stepOut(@Nullable StepOutArguments arguments) {
        return move(Motion.STEP_OUT, arguments == null ? 0 : arguments.getThreadId());
    }

    @Override
    public CompletableFuture<Void> stepBack(@Nullable StepBackArguments arguments) {
        return move(Motion.STEP_BACK, 0);
    }

    @Override
    public CompletableFuture<Void> reverseContinue(@Nullable ReverseContinueArguments arguments) {
        return move(Motion.CONTINUE_BACK, 0);
    }

    private CompletableFuture<Void> move(Motion motion, int strand) {
        return perform(() -> target().resume(motion, strandOrStopped(strand)));
    }

    private int strandOrStopped(int strand) {
        return strand == 0 ? stoppedStrand : strand;
    }

    @Override
    public CompletableFuture<Void> pause(@Nullable PauseArguments arguments) {
        return perform(() -> target().pause());
    }

    @Override
    public CompletableFuture<ThreadsResponse> threads() {
        return answer(() -> {
            List<Target.Strand> strands = target == null ? List.of() : target.strands();
            ThreadsResponse response = new ThreadsResponse();
            response.setThreads(strands.stream().map(Translation::thread).toArray(Thread[]::new));
            return response;
        });
    }

    @Override
    public CompletableFuture<StackTraceResponse> stackTrace(@Nullable StackTraceArguments given) {
        return answer(() -> {
            StackTraceArguments arguments = Objects.requireNonNullElseGet(given, StackTraceArguments::new);
            List<Target.Frame> frames = target().frames(strandOrStopped(arguments.getThreadId()));
            StackTraceResponse response = new StackTraceResponse();
            response.setTotalFrames(frames.size());
            response.setStackFrames(frames.stream()
                    .skip(positiveOr(arguments.getStartFrame(), 0))
                    .limit(positiveOr(arguments.getLevels(), Integer.MAX_VALUE))
                    .map(translation::frame)
                    .toArray(StackFrame[]::new));
            return response;
        });
    }

    private static int positiveOr(@Nullable Integer number, int otherwise) {
        return number == null || number <= 0 ? otherwise : number;
    }

    @Override
    public CompletableFuture<ScopesResponse> scopes(ScopesArguments arguments) {
        return answer(() -> {
            ScopesResponse response = new ScopesResponse();
            response.setScopes(target().scopes(frameOrTop(arguments.getFrameId())).stream()
                    .map(Translation::scope)
                    .toArray(Scope[]::new));
            return response;
        });
    }

    private int frameOrTop(@Nullable Integer frame) {
        return frame != null && frame > 0
                ? frame
                : target().frames(stoppedStrand).stream()
                        .findFirst()
                        .orElseThrow(() -> new Refusal("there is no such frame"))
                        .id();
    }

    @Override
    public CompletableFuture<VariablesResponse> variables(VariablesArguments arguments) {
        return answer(() -> {
            // Every child of a value counts as indexed, so that an editor pages through dicts too.
            List<Target.Variable> variables = arguments.getFilter() == VariablesArgumentsFilter.NAMED
                    ? List.of()
                    : target().variables(
                                    arguments.getVariablesReference(),
                                    positiveOr(arguments.getStart(), 0),
                                    positiveOr(arguments.getCount(), MAX_CHILDREN));
            VariablesResponse response = new VariablesResponse();
            response.setVariables(variables.stream().map(Translation::variable).toArray(Variable[]::new));
            return response;
        });
    }

    @Override
    public CompletableFuture<EvaluateResponse> evaluate(EvaluateArguments arguments) {
        return answer(() -> {
            Variable value = evaluate(arguments.getFrameId(), arguments.getExpression());
            EvaluateResponse response = new EvaluateResponse();
            response.setResult(value.getValue());
            response.setVariablesReference(value.getVariablesReference());
            response.setIndexedVariables(value.getIndexedVariables());
            return response;
        });
    }

    @Override
    public CompletableFuture<SetExpressionResponse> setExpression(SetExpressionArguments arguments) {
        return answer(() -> {
            evaluate(arguments.getFrameId(), arguments.getExpression() + " is " + arguments.getValue());
            Variable value = evaluate(arguments.getFrameId(), arguments.getExpression());
            SetExpressionResponse response = new SetExpressionResponse();
            response.setValue(value.getValue());
            response.setVariablesReference(value.getVariablesReference());
            response.setIndexedVariables(value.getIndexedVariables());
            return response;
        });
    }

    private Variable evaluate(@Nullable Integer frame, String text) {
        return Translation.variable(target().evaluate(frameOrTop(frame), Bytes.fromPlatform(text.strip())));
    }

    @Override
    public CompletableFuture<SourceResponse> source(SourceArguments arguments) {
        return answer(() -> {
            SourceResponse response = new SourceResponse();
            response.setContent(translation.content(arguments.getSourceReference()));
            return response;
        });
    }

    @Override
    public CompletableFuture<Void> disconnect(@Nullable DisconnectArguments arguments) {
        return perform(() -> {
            end();
            connection.close();
        });
    }

    void end() {
        if (target != null) {
            target.close();
            target = null;
        }
    }

    @Override
    public void stopped(Target.Stop stop) {
        stoppedStrand = stop.strand();
        if (!stop.note().isEmpty() && stop.reason() != Target.Reason.EXCEPTION) {
            say(stop.note());
        }
        connection.send(client -> client.stopped(Translation.stop(stop)));
    }

    @Override
    public void ended(int status) {
        ExitedEventArguments exited = new ExitedEventArguments();
        exited.setExitCode(status);
        connection.send(client -> client.exited(exited));
        connection.send(client -> client.terminated(new TerminatedEventArguments()));
    }

    private void say(String line) {
        OutputEventArguments event = new OutputEventArguments();
        event.setCategory(OutputEventArgumentsCategory.CONSOLE);
        event.setOutput(Bytes.toPlatform(line) + "\n");
        connection.send(client -> client.output(event));
    }
}
