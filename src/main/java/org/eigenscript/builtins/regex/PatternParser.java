package org.eigenscript.builtins.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eigenscript.heap.values.ScriptError;

/** Reads a POSIX extended pattern with GNU's additions and some of Python's. The depth of the tree is bounded, so its users may recurse. */
final class PatternParser {
    private static final int MAX_COUNT = 32_767;
    private static final int MAX_DEPTH = 600;
    private static final int LEVELS_PER_GROUP = 3;
    private static final int MAX_SIZE = 1_000_000;
    private static final int END = -1;

    private final String builtin;
    private final String pattern;
    private int at;
    private int openGroups;
    private int groups;

    /** The groups that have closed on the way to here, which are those that a back-reference may name. */
    private BitSet closed = new BitSet();

    /** @param builtin the name that errors start with */
    PatternParser(String builtin, String pattern) {
        this.builtin = builtin;
        this.pattern = pattern;
    }

    /** The number of groups, once the pattern is parsed. */
    int groups() {
        return groups;
    }

    /** Reads up to the end of the pattern or of the open group. */
    Node choice() {
        BitSet before = closed;
        BitSet after = new BitSet();
        List<Node> branches = new ArrayList<>();
        do {
            closed = new BitSet();
            closed.or(before);
            branches.add(sequence());
            after.or(closed);
        } while (accept("|"));
        closed = after;
        return bounded(branches.size() == 1 ? branches.getFirst() : Node.of(Node.Form.CHOICE, 0, branches));
    }

    private Node sequence() {
        List<Node> parts = new ArrayList<>();
        while (peek(0) != END && peek(0) != '|' && (peek(0) != ')' || openGroups == 0)) {
            Node atom = atom();
            parts.add(atom.form() == Node.Form.ASSERTION ? atom : repeated(atom));
        }
        return Node.of(Node.Form.SEQUENCE, 0, parts);
    }

    private Node repeated(Node atom) {
        Node node = atom;
        while (true) {
            if (accept("*")) {
                node = Node.repeat(node, 0, Node.UNBOUNDED, accept("?"));
            } else if (accept("+")) {
                node = Node.repeat(node, 1, Node.UNBOUNDED, accept("?"));
            } else if (accept("?")) {
                node = Node.repeat(node, 0, 1, accept("?"));
            } else if (accept("{")) {
                node = counted(node);
            } else {
                return node;
            }
            node = bounded(node);
        }
    }

    private Node counted(Node body) {
        int start = at;
        int least = count(0);
        int most = accept(",") ? count(Node.UNBOUNDED) : least;
        if (at == start || !accept("}")) {
            throw invalid("expected a count such as {2} or {2,5}");
        }
        if (most != Node.UNBOUNDED && most < least) {
            throw invalid("the counts are out of order");
        }
        return Node.repeat(body, least, most, accept("?"));
    }

    private int count(int otherwise) {
        int start = at;
        int count = 0;
        for (; peek(0) >= '0' && peek(0) <= '9'; at++) {
            count = count * 10 + peek(0) - '0';
            if (count > MAX_COUNT) {
                throw invalid("a count is above " + MAX_COUNT);
            }
        }
        return at == start ? otherwise : count;
    }

    private Node atom() {
        if ("*+?{".indexOf(peek(0)) >= 0) {
            throw invalid("nothing to repeat");
        }
        char code = pattern.charAt(at++);
        return switch (code) {
            case '(' -> group();
            case '[' -> Node.oneOf(bracket());
            case '.' -> Node.oneOf(ByteClasses.invert(new BitSet()));
            case Assertion.START, Assertion.END -> assertion(code);
            case '\\' -> escape();
            default -> Node.oneOf(ByteClasses.only(code));
        };
    }

    private static Node assertion(char letter) {
        return Node.of(Node.Form.ASSERTION, letter, List.of());
    }

    private Node group() {
        if (++openGroups * LEVELS_PER_GROUP > MAX_DEPTH) {
            throw tooDeep();
        }
        boolean captures = !accept("?:");
        if (captures && peek(0) == '?') {
            throw invalid("of the groups that start with '(?', there is only '(?:'");
        }
        int number = captures ? ++groups : 0;
        Node body = choice();
        if (!accept(")")) {
            throw invalid("expected ')'");
        }
        openGroups--;
        if (!captures) {
            return body;
        }
        closed.set(number);
        return Node.of(Node.Form.GROUP, number, List.of(body));
    }

    private Node escape() {
        if (peek(0) == END) {
            throw invalid("a backslash ends the pattern");
        }
        BitSet set = ByteClasses.escaped(peek(0));
        if (set != null) {
            at++;
            return Node.oneOf(set);
        }
        int spelled = spelledByte();
        if (spelled != END) {
            return Node.oneOf(ByteClasses.only(spelled));
        }
        char code = pattern.charAt(at++);
        if (code >= '1' && code <= '9') {
            if (!closed.get(code - '0')) {
                throw invalid("no group " + code + " ends before its back-reference");
            }
            return Node.of(Node.Form.BACK_REFERENCE, code - '0', List.of());
        }
        return switch (code) {
            case '`', 'A' -> assertion(Assertion.START);
            case '\'', 'Z' -> assertion(Assertion.END);
            case Assertion.BOUNDARY, Assertion.NOT_BOUNDARY, Assertion.WORD_START, Assertion.WORD_END ->
                assertion(code);
            default -> Node.oneOf(ByteClasses.only(code));
        };
    }

    /** After a backslash, reads the letter of a control byte, or x and two hex digits. Reads nothing if it gives {@link #END}. */
    private int spelledByte() {
        int control = ByteClasses.control(peek(0));
        if (control != END) {
            at++;
            return control;
        }
        int high = peek(0) == 'x' ? Character.digit(peek(1), 16) : END;
        int low = high == END ? END : Character.digit(peek(2), 16);
        if (low == END) {
            return END;
        }
        at += 3;
        return high * 16 + low;
    }

    private BitSet bracket() {
        boolean isNegated = accept("^");
        BitSet set = new BitSet();
        do {
            bracketItem(set);
            if (startsRange()) {
                throw invalid("a range cannot start here");
            }
        } while (!accept("]"));
        return isNegated ? ByteClasses.invert(set) : set;
    }

    private boolean startsRange() {
        return peek(0) == '-' && peek(1) != ']';
    }

    private void bracketItem(BitSet set) {
        BitSet escaped = peek(0) == '\\' ? ByteClasses.escaped(peek(1)) : null;
        if (escaped != null) {
            at += 2;
            set.or(escaped);
        } else if (accept("[:")) {
            BitSet named = ByteClasses.named(nameUpTo(":]"));
            if (named == null) {
                throw invalid("unknown character class");
            }
            set.or(named);
        } else if (accept("[=")) {
            set.set(characterUpTo("=]"));
        } else {
            int first = rangeEnd();
            int last = startsRange() && accept("-") ? rangeEnd() : first;
            if (last < first) {
                throw invalid("a range is out of order");
            }
            set.set(first, last + 1);
        }
    }

    private int rangeEnd() {
        if (peek(0) == END) {
            throw invalid("expected ']'");
        }
        if (accept("[:") || accept("[=") || (peek(0) == '\\' && ByteClasses.escaped(peek(1)) != null)) {
            throw invalid("a class cannot end a range");
        }
        if (accept("\\")) {
            return escapedMember();
        }
        return accept("[.") ? characterUpTo(".]") : pattern.charAt(at++);
    }

    /** POSIX has no escapes in a set, so before a byte that patterns give no meaning, a backslash is still a member. */
    private int escapedMember() {
        int spelled = spelledByte();
        if (spelled != END) {
            return spelled;
        }
        boolean escapes = peek(0) == ']' ? closesLater() : "\\-^[.$*+?(){}|".indexOf(peek(0)) >= 0;
        return escapes ? pattern.charAt(at++) : '\\';
    }

    /** Whether, after the bracket that is next, another closes before any opens. */
    private boolean closesLater() {
        for (int ahead = 1; peek(ahead) != END && peek(ahead) != '['; ahead += peek(ahead) == '\\' ? 2 : 1) {
            if (peek(ahead) == ']') {
                return true;
            }
        }
        return false;
    }

    private char characterUpTo(String closer) {
        String name = nameUpTo(closer);
        if (name.length() != 1) {
            throw invalid("expected one character before '" + closer + "'");
        }
        return name.charAt(0);
    }

    private String nameUpTo(String closer) {
        int end = pattern.indexOf(closer, at);
        if (end < 0) {
            throw invalid("expected '" + closer + "'");
        }
        String name = pattern.substring(at, end);
        at = end + closer.length();
        return name;
    }

    private int peek(int ahead) {
        return at + ahead < pattern.length() ? pattern.charAt(at + ahead) : END;
    }

    private boolean accept(String mark) {
        boolean found = pattern.startsWith(mark, at);
        at += found ? mark.length() : 0;
        return found;
    }

    private Node bounded(Node node) {
        if (node.depth() > MAX_DEPTH) {
            throw tooDeep();
        }
        if (node.size() > MAX_SIZE) {
            throw ScriptError.limit(
                    builtin + ": the pattern has more than " + MAX_SIZE + " parts once its counts are written out");
        }
        return node;
    }

    private ScriptError tooDeep() {
        return ScriptError.limit(builtin + ": the pattern is nested too deeply (the limit is about "
                + MAX_DEPTH / LEVELS_PER_GROUP + " groups)");
    }

    private ScriptError invalid(String cause) {
        return ScriptError.value(
                builtin + ": invalid pattern '" + pattern + "' (at position " + at + ": " + cause + ")");
    }
}
