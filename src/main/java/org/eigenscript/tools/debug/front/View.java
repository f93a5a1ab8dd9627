package org.eigenscript.tools.debug.front;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eigenscript.compiler.Compiler;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.eigenscript.tools.debug.ProgramText;
import org.eigenscript.tools.debug.Target;
import org.eigenscript.tools.debug.Target.Assignment;
import org.eigenscript.tools.debug.Target.Frame;
import org.eigenscript.tools.debug.Target.Reason;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.tools.debug.Target.Scope;
import org.eigenscript.tools.debug.Target.Stop;
import org.eigenscript.tools.debug.Target.Strand;
import org.eigenscript.tools.debug.Target.Variable;
import org.eigenscript.tools.debug.recorded.TapeTarget;

/** What the prompt shows of a stopped program, and which of its frames the user is looking at. */
final class View {
    /** The most lines for a step's events or a trajectory, and for any other list. */
    private static final int FEW = 20;

    private static final int MANY = 100;
    private static final int LINES_AROUND = 5;

    private final Host host;
    private final Target target;
    private final String title;
    private final Map<String, Optional<Source>> sources = new HashMap<>();
    private int strand;
    private int level;

    View(Host host, Target target, String title) {
        this.host = host;
        this.target = target;
        this.title = title;
    }

    int strand() {
        return strand;
    }

    void say(String line) {
        host.console().out(line + "\n");
    }

    void showTitle() {
        if (!title.isEmpty()) {
            say(title);
        }
    }

    void showStop(Stop stop) {
        strand = stop.strand();
        level = 0;
        if (!stop.note().isEmpty()) {
            say((stop.reason() == Reason.EXCEPTION ? "uncaught error: " : "") + stop.note());
        }
        showPosition();
    }

    void showInfo() {
        showTitle();
        showPosition();
    }

    private void showPosition() {
        if (target instanceof TapeTarget tape) {
            Frame top = target.frames(strand).getFirst();
            say(tape.position() + "  " + (tape.isBeforeFirstLine() ? "start" : name(top.file(), top.line())));
            if (!tape.isBeforeFirstLine()) {
                quote(top);
            }
            List<String> events = tape.events();
            events.stream().limit(FEW).forEach(event -> say("  " + event));
            sayRest(events.size() - FEW);
        } else {
            showFrame();
        }
    }

    private void showFrame() {
        Frame frame = frame();
        List<Strand> strands = target.strands();
        String owner = strands.stream()
                .filter(one -> one.id() == strand && strands.size() > 1)
                .map(one -> ", " + one.name())
                .findFirst()
                .orElse("");
        say(name(frame.file(), frame.line()) + " in " + frame.function() + owner);
        quote(frame);
    }

    private void quote(Frame frame) {
        source(frame).ifPresent(source -> say("  | " + indented(source, frame.line())));
    }

    private static String indented(Source source, int line) {
        String text = source.line(line);
        return " ".repeat(text.length() - text.stripLeading().length()) + source.quote(line);
    }

    private Optional<Source> source(Frame frame) {
        return sources.computeIfAbsent(frame.file(), file -> {
            try {
                return Optional.of(ProgramText.read(host, file));
            } catch (Refusal unreadable) {
                return Optional.empty();
            }
        });
    }

    /** A line of the main file, or of another, as {@code br} takes it. */
    String name(String file, int line) {
        String script = target.script();
        if (file.equals(script)) {
            return "line " + line;
        }
        String folder = script.substring(0, script.lastIndexOf('/') + 1);
        return (file.startsWith(folder) ? file.substring(folder.length()) : file) + ":" + line;
    }

    private Frame frame() {
        List<Frame> frames = target.frames(strand);
        if (level >= frames.size()) {
            throw new Refusal("it has no frame of the program's");
        }
        return frames.get(level);
    }

    void listSource() {
        Frame frame = frame();
        Source source = source(frame).orElseThrow(() -> new Refusal("the source of this frame cannot be read"));
        long last = Math.min(source.text().lines().count(), frame.line() + (long) LINES_AROUND);
        for (int line = Math.max(1, frame.line() - LINES_AROUND); line <= last; line++) {
            say(String.format(
                    Locale.ROOT, "%s%5d | %s", line == frame.line() ? ">" : " ", line, indented(source, line)));
        }
    }

    void listFrames() {
        List<Frame> frames = target.frames(strand);
        for (int index = 0; index < Math.min(frames.size(), MANY); index++) {
            Frame frame = frames.get(index);
            say((index == level ? "> " : "  ") + index + "  " + name(frame.file(), frame.line()) + " in "
                    + frame.function());
        }
        sayRest(frames.size() - MANY);
    }

    void selectFrame(int wanted) {
        if (wanted >= target.frames(strand).size()) {
            throw new Refusal("there is no frame " + wanted);
        }
        level = wanted;
        showFrame();
    }

    void listStrands() {
        List<Strand> strands = target.strands();
        for (Strand one : strands.subList(0, Math.min(strands.size(), MANY))) {
            List<Frame> frames = target.frames(one.id());
            String place = frames.isEmpty()
                    ? "not started"
                    : name(frames.getFirst().file(), frames.getFirst().line());
            say((one.id() == strand ? "> " : "  ") + one.id() + "  " + one.name() + "  " + place);
        }
        sayRest(strands.size() - MANY);
    }

    void selectStrand(int wanted) {
        if (target.strands().stream().noneMatch(one -> one.id() == wanted)) {
            throw new Refusal("there is no thread or task " + wanted);
        }
        strand = wanted;
        level = 0;
        showFrame();
    }

    /** An expression's value or, without one, every variable that the frame can see. */
    void print(String text) {
        Frame frame = frame();
        Set<String> shown = new HashSet<>();
        for (Scope scope : target.scopes(frame.id())) {
            for (Variable variable : target.variables(scope.reference(), 0, Integer.MAX_VALUE)) {
                if (shown.add(variable.name()) && (text.isEmpty() || text.equals(variable.name()))) {
                    Variable whole = text.isEmpty() ? variable : target.evaluate(frame.id(), text);
                    say(variable.name() + " = " + describe(whole)
                            + (isOwn(frame, scope) ? "  {in " + frame.function() + "}" : ""));
                }
            }
        }
        if (!text.isEmpty() && !shown.contains(text)) {
            say(describe(target.evaluate(frame.id(), text)));
        } else if (shown.isEmpty()) {
            say("no bindings yet");
        }
    }

    private static boolean isOwn(Frame frame, Scope scope) {
        return scope.name().equals(Scope.LOCALS) && !frame.function().equals(Compiler.UNIT_NAME);
    }

    private static String describe(Variable variable) {
        return variable.value()
                + (variable.verdict().isEmpty() ? "" : "  [" + variable.verdict() + "]")
                + (variable.assignments() == 0 ? "" : "  (" + assigns(variable.assignments()) + ")");
    }

    private static String assigns(long count) {
        return count + (count == 1 ? " assign" : " assigns");
    }

    void expand(String text) {
        Variable value = target.evaluate(frame().id(), text);
        if (value.reference() == 0) {
            say(describe(value));
            return;
        }
        target.variables(value.reference(), 0, MANY).forEach(item -> say("  " + item.name() + ": " + describe(item)));
        sayRest(value.children() - MANY);
    }

    void showTrajectory(String name) {
        Frame frame = frame();
        List<Assignment> latest = target.trajectory(frame.id(), name, FEW);
        if (latest.isEmpty()) {
            throw new Refusal("no number has been assigned to '" + name + "'");
        }
        Scope innermost = target.scopes(frame.id()).getFirst();
        if (isOwn(frame, innermost)
                && target.variables(innermost.reference(), 0, Integer.MAX_VALUE).stream()
                        .anyMatch(variable -> variable.name().equals(name))) {
            say("(" + name + " in " + frame.function() + ", frame #" + frame.id() + ")");
        }
        say(name + ": " + assigns(latest.getLast().number()));
        if (latest.getFirst().number() > 1) {
            say("  ... " + (latest.getFirst().number() - 1) + " earlier assign(s) elided");
        }
        for (Assignment one : latest) {
            say(String.format(
                    Locale.ROOT,
                    "  #%-3d %s%s%s",
                    one.number(),
                    one.line() == 0 ? "" : String.format(Locale.ROOT, "line %-5d ", one.line()),
                    one.value(),
                    one.verdict().isEmpty() ? "" : "   [" + one.verdict() + "]"));
        }
    }

    private void sayRest(int count) {
        if (count > 0) {
            say("  ... " + count + " more");
        }
    }
}
