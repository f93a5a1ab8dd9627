package org.eigenscript.tools.index;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Gets a tree from a text with syntax errors, so that an editor is served while a line is half typed.
 *
 * <p>The parser stops at the first fault, and it stays that way. Instead, the lines at fault are overwritten with stubs of the
 * same length until the text parses, so every offset in the tree is right for the original. Each top-level statement is mended
 * by itself: an open quote or bracket then spoils nothing below it, and each statement reports at most one fault.
 */
final class Recovery {
    /** A line that starts a top-level statement. A wrong guess costs only the quality of the repair. */
    private static final Pattern STATEMENT = Pattern.compile("\n(?!(?:elif|else|catch|finally)\\b)(?=[A-Za-z_\\[])");

    private static final Pattern HEADER =
            Pattern.compile("define +\\w+(?: *\\([\\w, ]*\\))?|(for +[\\w, \\[\\]]+? in)\\b");
    private static final Pattern DEFINED = Pattern.compile("define +\\w+");
    private static final Pattern ASSIGNED = Pattern.compile("(?:local +)?\\w+ +is\\b");

    /** How far a string or a bracket may run on over lines that look like statements. */
    private static final int MOST_JOINED_BYTES = 8_000;

    /** How many lines above a fault may be its cause. */
    private static final int MOST_SUSPECTS = 40;

    /** The bytes that may be parsed to mend one statement, beyond a few passes over it. */
    private static final int EFFORT = 200_000;

    private static final int PASSES = 4;

    final List<Fault> faults = new ArrayList<>();

    private final String original;
    private final StringBuilder text;
    private long effortLeft;

    Recovery(Source source) {
        original = source.text();
        text = new StringBuilder(original);
        List<Integer> starts = new ArrayList<>(List.of(source.firstOffset()));
        STATEMENT.matcher(original).results().forEach(match -> starts.add(match.end()));
        starts.add(original.length());
        for (int first = 0; first < starts.size() - 1; ) {
            first = pass(starts, first);
        }
    }

    String mendedText() {
        return text.toString();
    }

    /** Mends the statement that begins at a start, if it is not sound, and returns the start that ends it. */
    private int pass(List<Integer> starts, int first) {
        int from = starts.get(first);
        int end = first + 1;
        int opened = from;
        for (int next = first + 1; next < starts.size(); next++) {
            int to = starts.get(next);
            Fault fault = faultIn(from, to);
            if (fault == null) {
                return next;
            }
            // A string that these lines close has hidden a fault before it.
            end = fault.end() <= opened && fault.start() < opened ? next : end;
            if (fault.end() < to || to - from > MOST_JOINED_BYTES) {
                break;
            }
            opened = fault.start();
        }
        mend(from, starts.get(end));
        return end;
    }

    private @Nullable Fault faultIn(int from, int to) {
        effortLeft -= to - from;
        Source part = Source.of("", text.substring(from, to));
        try {
            Parser.parse(part);
            return null;
        } catch (SyntaxException e) {
            return Fault.of(e, part, from);
        }
    }

    private void mend(int from, int to) {
        effortLeft = EFFORT + (long) PASSES * (to - from);
        Fault fault = Objects.requireNonNull(faultIn(from, to));
        faults.add(earliest(fault, from, to).within(original, from, to));
        for (; fault != null && effortLeft > 0; fault = faultIn(from, to)) {
            int line = codeLineUpTo(Math.min(fault.start(), to - 1), from);
            if (line < 0) {
                break;
            }
            if (mendsWithOneLine(line, from, to)) {
                return;
            }
            // There are several faults. Each visit leaves less of the line, and the last leaves nothing.
            List<String> stubs = stubs(line, to);
            put(line, stubs.get(stubs.indexOf(text.substring(line, endOfLine(line))) + 1));
        }
        for (int line = from; fault != null && line < to; line = endOfLine(line) + 1) {
            put(line, " ".repeat(endOfLine(line) - line));
        }
    }

    /** The lexer runs before the parser, so its fault may hide one that stands before it. */
    private Fault earliest(Fault fault, int from, int to) {
        Fault before = faultIn(from, Math.min(to, fault.start()));
        if (before == null || before.start() >= fault.start()) {
            return fault;
        }
        // One that reaches the cut is only the text running out there, unless it is about the end of a line.
        return before.end() < fault.start()
                        || original.substring(before.start(), before.end()).isBlank()
                ? before
                : fault;
    }

    private boolean mendsWithOneLine(int last, int from, int to) {
        int line = last;
        for (int tried = 0; line >= 0 && tried < MOST_SUSPECTS && effortLeft > (long) PASSES * (to - from); tried++) {
            String kept = text.substring(line, endOfLine(line));
            for (String stub : stubs(line, to)) {
                put(line, stub);
                if (faultIn(from, to) == null) {
                    return true;
                }
            }
            put(line, kept);
            line = codeLineUpTo(line - 1, from);
        }
        return false;
    }

    /** What may stand for a line, from the one that keeps the most of it to a blank. */
    private List<String> stubs(int line, int to) {
        String whole = original.substring(line, endOfLine(line));
        String indent = whole.substring(0, indentAt(line));
        String code = whole.substring(indent.length());
        List<String> stubs = new ArrayList<>();
        if (indentAfter(line, to) > indent.length()) {
            Matcher header = HEADER.matcher(code);
            if (header.lookingAt()) {
                stubs.add(header.group() + (header.group(1) == null ? ":" : " 0:"));
            }
            Matcher defined = DEFINED.matcher(code);
            if (defined.lookingAt()) {
                stubs.add(defined.group() + ":");
            }
            stubs.add("if 0:");
        }
        Matcher assigned = ASSIGNED.matcher(code);
        if (assigned.lookingAt()) {
            stubs.add(assigned.group() + " 0");
        }
        stubs.add("0");
        stubs.add("");
        return stubs.stream()
                .filter(stub -> stub.length() <= code.length())
                .map(stub -> indent + stub + " ".repeat(code.length() - stub.length()))
                .distinct()
                .toList();
    }

    private void put(int line, String replacement) {
        for (int i = 0; i < replacement.length(); i++) {
            text.setCharAt(line + i, replacement.charAt(i));
        }
    }

    private int endOfLine(int line) {
        int end = original.indexOf('\n', line);
        return end < 0 ? original.length() : end;
    }

    private int indentAt(int line) {
        int at = line;
        while (at < original.length() && (original.charAt(at) == ' ' || original.charAt(at) == '\t')) {
            at++;
        }
        return at - line;
    }

    private boolean hasCode(int line) {
        String code = text.substring(line, endOfLine(line)).strip();
        return !code.isEmpty() && !code.startsWith("#");
    }

    private int indentAfter(int line, int to) {
        int next = endOfLine(line) + 1;
        while (next < to && !hasCode(next)) {
            next = endOfLine(next) + 1;
        }
        return next < to ? indentAt(next) : 0;
    }

    /** The start of the last line with code that starts at or before an offset, or -1. */
    private int codeLineUpTo(int offset, int from) {
        for (int at = offset; at >= from; ) {
            int line = Math.max(from, original.lastIndexOf('\n', at - 1) + 1);
            if (hasCode(line)) {
                return line;
            }
            at = line - 1;
        }
        return -1;
    }
}
