package org.eigenscript.builtins.regex;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.ops.TextBuffer;

/** A replacement that names groups, as Python's {@code re.sub} reads one. */
final class Template {
    private static final int MOST_BARE_DIGITS = 2;

    /** Whether it names a group other than the whole match. */
    boolean usesGroups;

    private final byte[] spelling;
    private final int groups;

    /** The bytes between the groups, one stretch after another. */
    private final byte[] literal;

    private int length;

    /** For each group that it names, where the stretch before that ends, and then its number. */
    private final LongList places = new LongList();

    private int at;

    /** Raises {@code value} for an unknown escape, and for a group that the pattern lacks. */
    Template(Heap heap, byte[] spelling, int groups) {
        this.spelling = spelling;
        this.groups = groups;
        literal = new byte[spelling.length];
        for (int step = 0; at < spelling.length; step++) {
            heap.checkStop(step);
            if (accept('\\')) {
                escape();
            } else {
                literal[length++] = spelling[at++];
            }
        }
    }

    private void escape() {
        int code = peek();
        if (code >= '1' && code <= '9') {
            addGroup(number(MOST_BARE_DIGITS));
        } else if (accept('g')) {
            int group = accept('<') ? number(Integer.MAX_VALUE) : -1;
            if (group < 0 || !accept('>')) {
                throw invalid("expected a group's number, as in \\g<1>");
            }
            addGroup(group);
        } else if (ByteClasses.control(code) >= 0) {
            literal[length++] = (byte) ByteClasses.control(spelling[at++]);
        } else if (code < 0 || (ByteClasses.isWord(code) && code != '_')) {
            throw invalid("unknown escape; a backslash is written \\\\, and the match \\g<0>");
        } else {
            // Before any other mark, a backslash is itself.
            accept('\\');
            literal[length++] = '\\';
        }
    }

    /** -1 if there is no digit. */
    private int number(int mostDigits) {
        int start = at;
        long number = 0;
        while (at - start < mostDigits && peek() >= '0' && peek() <= '9') {
            number = Math.min(Integer.MAX_VALUE, number * 10 + spelling[at++] - '0');
        }
        return at == start ? -1 : (int) number;
    }

    private void addGroup(int group) {
        if (group > groups) {
            throw invalid("the pattern has no group " + group);
        }
        usesGroups |= group > 0;
        places.add(length);
        places.add(group);
    }

    private int peek() {
        return at < spelling.length ? spelling[at] & 0xFF : -1;
    }

    private boolean accept(char mark) {
        boolean found = peek() == mark;
        at += found ? 1 : 0;
        return found;
    }

    private ScriptError invalid(String cause) {
        return ScriptError.value("substitute: invalid template '" + Bytes.decode(spelling) + "' (at position " + at
                + ": " + cause + ")");
    }

    /** @param bounds those of a match in the text, and of its groups */
    void addTo(TextBuffer out, long text, int[] bounds) {
        int done = 0;
        for (int i = 0; i < places.size(); i += 2) {
            out.checkStop();
            out.add(literal, done, (int) places.get(i));
            done = (int) places.get(i);
            int group = (int) places.get(i + 1);
            if (bounds[2 * group] >= 0) {
                out.addString(text, bounds[2 * group], bounds[2 * group + 1]);
            }
        }
        out.add(literal, done, length);
    }
}
