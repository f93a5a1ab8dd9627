package org.eigenscript.tools.debug.front;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.internal.misc.Signal;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.debug.Target;
import org.eigenscript.tools.debug.Target.Breakpoint;
import org.eigenscript.tools.debug.Target.Motion;
import org.eigenscript.tools.debug.Target.Placed;
import org.eigenscript.tools.debug.Target.Reason;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.tools.debug.Target.Stop;
import org.eigenscript.tools.debug.recorded.TapeTarget;

/** The debugger at a terminal: it reads commands, and moves the program. A live program shares its input. */
final class Prompt {
    private static final Pattern PLACE = Pattern.compile("(?:(\\D.*?|\\S+):)?(\\d{1,9})(?:\\s+if\\s+(.+))?");

    /** What a shell reports for a process that Ctrl-C has killed. */
    private static final int KILLED = 130;

    /** Carries a target's news to the prompt's thread. */
    static final class News implements Target.Listener {
        private final BlockingQueue<Optional<Stop>> stops = new LinkedBlockingQueue<>();
        private volatile int status;

        @Override
        public void stopped(Stop stop) {
            stops.add(Optional.of(stop));
        }

        @Override
        public void ended(int exitStatus) {
            status = exitStatus;
            stops.add(Optional.empty());
        }

        /** Empty once the program has ended. */
        Optional<Stop> await() {
            try {
                return stops.take();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Optional.empty();
            }
        }
    }

    private record Place(String file, int line, String condition) {}

    private final Host host;
    private final Target target;
    private final News news;
    private final String prompt;
    private final View view;
    private final Map<String, Map<Integer, Breakpoint>> breakpoints = new TreeMap<>();

    /** What an empty line repeats. */
    private Command repeated = Command.STEP;

    private boolean isOver;

    /** How often Ctrl-C has been pressed since the program last began to move, or -1 while it stands. */
    private final AtomicInteger interrupts = new AtomicInteger(-1);

    /** @param title describes the target, or is empty */
    Prompt(Host host, Target target, News news, String prompt, String title) {
        this.host = host;
        this.target = target;
        this.news = news;
        this.prompt = prompt;
        view = new View(host, target, title);
    }

    /** Returns the program's status if it ran to its end, and otherwise 0. */
    int run() {
        Signal key = new Signal("INT");
        Signal.Handler earlier = Signal.handle(key, _ -> interrupt());
        try {
            view.showTitle();
            target.start(/* stopsAtEntry= */ true);
            arrive(news.await());
            while (!isOver) {
                if (host.console().isWatched()) {
                    host.console().out(prompt);
                }
                String line = host.console().readLine();
                isOver = line == null;
                if (line != null) {
                    obey(line.trim());
                }
            }
            return news.status;
        } finally {
            Signal.handle(key, earlier);
        }
    }

    /** A program that waits does not pause until the wait is over, so there must be a way out. */
    private void interrupt() {
        target.pause();
        switch (interrupts.updateAndGet(count -> count < 0 ? count : count + 1)) {
            case -1, 1 -> {}
            case 2 -> host.console().errLater("\nThe program pauses when its builtin returns. Ctrl-C again ends it.\n");
            default -> news.ended(KILLED);
        }
    }

    private void obey(String line) {
        String[] words = line.split("\\s+", 2);
        Command command = line.isEmpty() ? repeated : Command.spelled(words[0]);
        try {
            if (command == null) {
                throw new Refusal("unknown command '" + words[0] + "' (h for help)");
            }
            String operand = words.length == 1 ? "" : words[1];
            boolean isMissing = operand.isEmpty() && !command.operands.isEmpty() && !command.operands.endsWith("]");
            if (isMissing || (command.operands.isEmpty() && !operand.isEmpty())) {
                throw usage(command);
            }
            obey(command, operand);
        } catch (Refusal e) {
            view.say(e.text());
        }
    }

    private void obey(Command command, String operand) {
        switch (command) {
            case STEP -> step(command, Motion.STEP_IN, operand);
            case NEXT -> step(command, Motion.STEP_OVER, operand);
            case BACK -> step(command, Motion.STEP_BACK, operand);
            case OUT -> arrive(move(Motion.STEP_OUT));
            case CONTINUE -> arrive(move(Motion.CONTINUE));
            case CONTINUE_BACK -> arrive(move(Motion.CONTINUE_BACK));
            case JUMP, JUMP_BACK -> jump(command, place(command, operand));
            case BREAK -> {
                if (operand.isEmpty()) {
                    listBreakpoints();
                } else {
                    setBreakpoint(place(command, operand));
                }
            }
            case DELETE -> deleteBreakpoint(place(command, operand));
            case PRINT -> view.print(operand);
            case EXPAND -> view.expand(operand);
            case TRAJECTORY -> view.showTrajectory(operand);
            case BACKTRACE -> view.listFrames();
            case FRAME -> view.selectFrame(number(command, operand));
            case THREAD -> {
                if (operand.isEmpty()) {
                    view.listStrands();
                } else {
                    view.selectStrand(number(command, operand));
                }
            }
            case LIST -> view.listSource();
            case INFO -> view.showInfo();
            case HELP -> view.say(Command.help());
            case QUIT -> isOver = true;
        }
    }

    private void step(Command command, Motion motion, String operand) {
        int count = operand.isEmpty() ? 1 : number(command, operand);
        Optional<Stop> stop = move(motion);
        repeated = command;
        while (--count > 0 && stop.isPresent() && stop.get().reason() == Reason.STEP && interrupts.get() == 0) {
            target.resume(motion, stop.get().strand());
            stop = news.await();
        }
        arrive(stop);
    }

    private Optional<Stop> move(Motion motion) {
        host.console().flush();
        target.resume(motion, view.strand());
        interrupts.set(0);
        return news.await();
    }

    private void jump(Command command, Place place) {
        if (!(target instanceof TapeTarget tape)) {
            throw new Refusal("only a tape can jump; set a breakpoint with br");
        }
        tape.jump(place.file(), place.line(), command == Command.JUMP_BACK);
        arrive(news.await());
    }

    private void arrive(Optional<Stop> stop) {
        if (interrupts.getAndSet(-1) > 0) {
            // The terminal has echoed ^C.
            view.say("");
        }
        stop.ifPresentOrElse(view::showStop, () -> {
            view.say("the program has ended with status " + news.status);
            isOver = true;
        });
    }

    private void setBreakpoint(Place place) {
        Map<Integer, Breakpoint> ofFile = breakpoints.computeIfAbsent(place.file(), _ -> new TreeMap<>());
        List<Breakpoint> wanted = new ArrayList<>(ofFile.values());
        wanted.add(new Breakpoint(place.line(), place.condition()));
        Placed placed = target.setBreakpoints(place.file(), wanted).getLast();
        if (!placed.problem().isEmpty()) {
            throw new Refusal("no breakpoint at " + view.name(place.file(), place.line()) + ": " + placed.problem());
        }
        Breakpoint breakpoint = new Breakpoint(placed.line(), place.condition());
        ofFile.put(placed.line(), breakpoint);
        show(place.file(), breakpoint);
    }

    private void deleteBreakpoint(Place place) {
        Map<Integer, Breakpoint> ofFile = breakpoints.get(place.file());
        if (ofFile == null || ofFile.remove(place.line()) == null) {
            throw new Refusal("no breakpoint at " + view.name(place.file(), place.line()));
        }
        target.setBreakpoints(place.file(), List.copyOf(ofFile.values()));
        view.say("deleted breakpoint at " + view.name(place.file(), place.line()));
    }

    private void listBreakpoints() {
        if (breakpoints.values().stream().allMatch(Map::isEmpty)) {
            view.say("no breakpoints");
        }
        breakpoints.forEach((file, ofFile) -> ofFile.values().forEach(breakpoint -> show(file, breakpoint)));
    }

    private void show(String file, Breakpoint breakpoint) {
        String condition = breakpoint.condition();
        view.say("breakpoint at " + view.name(file, breakpoint.line())
                + (condition.isEmpty() ? "" : " if " + condition));
    }

    /** A bare line is one of the main file, and another file is looked for beside that one too. */
    private Place place(Command command, String text) {
        Matcher parts = PLACE.matcher(text);
        if (!parts.matches() || (parts.group(3) != null && command != Command.BREAK)) {
            throw usage(command);
        }
        String file = parts.group(1);
        String script = target.script();
        if (file != null && !file.startsWith("/") && !host.exists(file)) {
            file = script.substring(0, script.lastIndexOf('/') + 1) + file;
        }
        return new Place(
                file == null ? script : host.realPath(file),
                Integer.parseInt(parts.group(2)),
                Objects.requireNonNullElse(parts.group(3), ""));
    }

    private static int number(Command command, String text) {
        if (!text.matches("\\d{1,9}")) {
            throw usage(command);
        }
        return Integer.parseInt(text);
    }

    private static Refusal usage(Command command) {
        return new Refusal("usage: " + command.usage().trim());
    }
}
