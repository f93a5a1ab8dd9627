package org.eigenscript.tools.debug.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.debug.Launcher;
import org.eigenscript.tools.debug.ProgramText;
import org.eigenscript.tools.debug.Target;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * A program that runs in this process, on threads of its own. When one of them stops, all do. Only a thread of the VM may touch
 * its heap, so the one that stopped does the front end's requests, until one of them lets the program go on.
 */
public final class LiveTarget implements Target {
    private static final long EVALUATION_SECONDS = 10;
    private static final Duration TIME_TO_END = Duration.ofSeconds(1);
    private static final int MAIN_STRAND = 1;

    private record Held(VmThread thread, StoppedProgram program) {}

    private final Host host;
    private final String script;
    private final Listener listener;
    private final Traps traps;
    private final Thread runner;
    private final BlockingQueue<Runnable> requests = new LinkedBlockingQueue<>();
    private final Map<FrameStack, Integer> strandIds = new WeakHashMap<>();
    private int lastStrandId;

    private volatile @Nullable Vm vm;

    /** Null while the program runs. */
    private volatile @Nullable Held held;

    private volatile boolean isEvaluating;
    private volatile boolean isClosed;

    /** @param host the program's own */
    public LiveTarget(Host host, Launcher launcher, String program, List<String> arguments, Listener listener) {
        ProgramText.read(host, program);
        this.host = host;
        this.listener = listener;
        script = host.realPath(program);
        traps = new Traps(program, script, this::hold);
        List<String> command = new ArrayList<>(List.of("--", program));
        command.addAll(arguments);
        runner = new Thread(() -> end(launcher.run(host, command, this::attach)), "eigenscript debuggee");
        runner.setDaemon(true);
    }

    private synchronized void attach(Vm debugged) {
        debugged.mainThread().interruption.expect();
        traps.attach(debugged);
        vm = debugged;
        if (isClosed) {
            debugged.mainThread().interruption.requestExit();
        }
    }

    private void end(int status) {
        if (!isClosed) {
            listener.ended(status);
        }
    }

    private void hold(VmThread thread, Reason reason, String note) {
        thread.vm().host.console().flush();
        try (StoppedProgram program =
                new StoppedProgram(thread, traps, stack -> strandIds.computeIfAbsent(stack, _ -> ++lastStrandId))) {
            held = new Held(thread, program);
            if (!isClosed) {
                listener.stopped(new Stop(reason, program.currentStrand(), note));
            }
            while (held != null && !isClosed) {
                try {
                    requests.take().run();
                } catch (InterruptedException e) {
                    // A VM's threads are asked to end through their interruptions.
                }
            }
        } finally {
            held = null;
        }
    }

    /** Has the stopped thread do some work. Script code that runs for too long in it is interrupted. */
    private <T> T ask(Function<StoppedProgram, T> work) {
        Held now = held;
        if (now == null) {
            throw new Refusal(runner.isAlive() ? "the program is running" : "the program is not running");
        }
        FutureTask<T> answer = new FutureTask<>(() -> work.apply(now.program()));
        requests.add(answer);
        while (true) {
            try {
                return answer.get(EVALUATION_SECONDS, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
                interruptEvaluation(now);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Refusal("interrupted");
            } catch (ExecutionException e) {
                throw switch (e.getCause()) {
                    case Refusal refusal -> refusal;
                    case ScriptError error -> new Refusal(error.text());
                    case Exit _ -> new Refusal("an evaluation cannot end the program");
                    case null, default -> new IllegalStateException(e.getCause());
                };
            }
        }
    }

    private synchronized void interruptEvaluation(Held now) {
        if (isEvaluating) {
            now.thread().interruption.force();
        }
    }

    @Override
    public String script() {
        return script;
    }

    @Override
    public List<Placed> setBreakpoints(String file, List<Breakpoint> breakpoints) {
        Map<Integer, Breakpoint> byLine = new HashMap<>();
        List<Placed> placed = new ArrayList<>();
        try {
            NavigableSet<Integer> lines = ProgramText.stoppingLines(ProgramText.read(host, file));
            for (Breakpoint breakpoint : breakpoints) {
                Integer line = lines.ceiling(breakpoint.line());
                if (line == null) {
                    placed.add(new Placed(breakpoint.line(), "no statement starts on this line or after it"));
                } else {
                    byLine.put(line, breakpoint);
                    placed.add(new Placed(line, ""));
                }
            }
        } catch (Refusal e) {
            breakpoints.forEach(breakpoint -> placed.add(new Placed(breakpoint.line(), e.text())));
        }
        traps.set(file, byLine);
        return placed;
    }

    @Override
    public void setStopsAtErrors(boolean stops) {
        traps.stopsAtErrors = stops;
    }

    @Override
    public void start(boolean stopsAtEntry) {
        if (stopsAtEntry) {
            traps.begin(new Traps.Step(Reason.ENTRY, null, null));
        }
        runner.start();
    }

    @Override
    public void resume(Motion motion, int strand) {
        if (motion.isBackward()) {
            throw new Refusal("a live program cannot go backwards; record it with --trace, and debug the tape");
        }
        ask(program -> {
            traps.begin(program.step(motion, strand));
            held = null;
            return motion;
        });
    }

    @Override
    public void pause() {
        Held now = held;
        if (now == null) {
            traps.begin(new Traps.Step(Reason.PAUSE, null, null));
        } else {
            interruptEvaluation(now);
        }
    }

    @Override
    public List<Strand> strands() {
        return held == null ? List.of(new Strand(MAIN_STRAND, "main")) : ask(StoppedProgram::strands);
    }

    @Override
    public List<Frame> frames(int strand) {
        return ask(program -> program.frames(strand));
    }

    @Override
    public List<Scope> scopes(int frame) {
        return ask(program -> program.scopes(frame));
    }

    @Override
    public List<Variable> variables(int reference, int start, int count) {
        return ask(program -> program.values.children(reference, start, count));
    }

    @Override
    public Variable evaluate(int frame, String text) {
        return ask(program -> {
            VmThread thread = Objects.requireNonNull(held).thread();
            thread.interruption.expect();
            isEvaluating = true;
            try {
                return program.evaluate(frame, text);
            } finally {
                synchronized (this) {
                    isEvaluating = false;
                    thread.interruption.reset();
                }
                thread.vm().host.console().flush();
            }
        });
    }

    @Override
    public List<Assignment> trajectory(int frame, String name, int most) {
        return ask(program -> program.trajectory(frame, name, most));
    }

    /** Ends the program, without its {@code finally} blocks. */
    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
            traps.turnOff();
            Vm running = vm;
            if (running != null && runner.isAlive()) {
                running.mainThread().interruption.requestExit();
                running.endWorkers();
            }
        }
        requests.add(() -> {});
        try {
            if (runner.isAlive()) {
                runner.join(TIME_TO_END);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
