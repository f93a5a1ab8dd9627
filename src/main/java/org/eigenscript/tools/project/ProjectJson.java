package org.eigenscript.tools.project;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.json.JsonLexer;
import org.eigenscript.platform.json.JsonParser;
import org.eigenscript.platform.json.JsonQuoting;
import org.eigenscript.platform.json.JsonStringLexer;

/**
 * A project file, as maps, lists and strings. Like a script, it may have comments and a comma after a last item. An edit
 * changes one member of the text, so the rest keeps its layout and its comments.
 */
public final class ProjectJson extends JsonParser {
    /** A key or a value, and where it ends. */
    private record Item(Object value, int end) {}

    private record Member(String key, int start, int keyEnd, int end) {}

    /** @param end just after the closing brace */
    private record Layout(List<Member> members, int end) {}

    private static final class Lexer extends JsonStringLexer {
        Lexer(byte[] text) {
            super(text);
        }

        @Override
        public int peek() {
            while (super.peek() == '#') {
                while (current() != '\n' && current() != END) {
                    at++;
                }
            }
            return current();
        }

        int position() {
            return at;
        }
    }

    private static final Pattern COMMENT = Pattern.compile("[ \\t,]*#[^\\r\\n]*");

    private final String text;
    private final Lexer lexer;
    private final List<Item> stack = new ArrayList<>();
    private final IdentityHashMap<Object, Layout> layouts = new IdentityHashMap<>();
    private final List<Integer> keyStarts = new ArrayList<>();

    /** Throws {@link JsonStringLexer.Malformed}, with the line, for a text that is not JSON. */
    public ProjectJson(String text) {
        this.text = text;
        lexer = new Lexer(Bytes.encode(text));
        try {
            read();
        } catch (JsonStringLexer.Malformed e) {
            long breaks =
                    text.chars().limit(lexer.position()).filter(c -> c == '\n').count();
            throw lexer.malformed("line " + (breaks + 1) + ": " + e.getMessage());
        }
    }

    public Object value() {
        return stack.getFirst().value;
    }

    public String text() {
        return text;
    }

    /** Sets a member of one of this file's objects, which lies within so many others, to a JSON text. */
    public ProjectJson with(Map<?, ?> object, int depth, String key, String json) {
        Layout layout = layoutOf(object);
        for (Member member : layout.members) {
            if (member.key.equals(key)) {
                return spliced(member.keyEnd, member.end, ": " + json);
            }
        }
        String indent = (text.contains("\r\n") ? "\r\n" : "\n") + "  ".repeat(depth);
        String line = indent + "  " + JsonQuoting.USUAL.quote(key) + ": " + json;
        if (layout.members.isEmpty()) {
            int start = text.substring(0, layout.end - 1).stripTrailing().length();
            return spliced(start, layout.end - 1, line + indent);
        }
        int end = layout.members.getLast().end;
        int after = endOfComment(end);
        int comma = afterComma(end);
        return after == end || comma > after
                ? spliced(end, end, "," + line)
                : spliced(end, after, "," + text.substring(comma, after) + line);
    }

    /** Removes a member of one of this file's objects. */
    public ProjectJson without(Map<?, ?> object, String key) {
        Layout layout = layoutOf(object);
        List<Member> members = layout.members;
        int at = members.stream().map(Member::key).toList().indexOf(key);
        Member member = members.get(at);
        int start = text.substring(0, member.start).stripTrailing().length();
        int end = Math.max(afterComma(member.end), endOfComment(member.end));
        // What follows on its line must not join a comment that ends the line before.
        if (!text.substring(end).matches("(?s)[ \\t]*[\\r\\n].*")) {
            start = member.start;
        }
        ProjectJson cut = spliced(start, end, "");
        if (at == 0 || afterComma(member.end) > member.end) {
            return cut;
        }
        int comma = afterComma(members.get(at - 1).end);
        return cut.spliced(comma - 1, comma, "");
    }

    /** The place after the comma that follows a value, or the value's end if there is none. */
    private int afterComma(int end) {
        Lexer rest = new Lexer(Bytes.encode(text.substring(end)));
        return rest.peek() == ',' ? end + rest.position() + 1 : end;
    }

    /** The end of a comment on the line that a value ends, or the value's end if there is none. */
    private int endOfComment(int end) {
        Matcher comment = COMMENT.matcher(text).region(end, text.length());
        return comment.lookingAt() ? comment.end() : end;
    }

    private Layout layoutOf(Map<?, ?> object) {
        return Objects.requireNonNull(layouts.get(object));
    }

    private ProjectJson spliced(int from, int to, String replacement) {
        return new ProjectJson(text.substring(0, from) + replacement + text.substring(to));
    }

    private static <T> List<T> pop(List<T> from, int count) {
        List<T> last = from.subList(from.size() - count, from.size());
        List<T> items = new ArrayList<>(last);
        last.clear();
        return items;
    }

    private void push(Object value) {
        stack.add(new Item(value, lexer.position()));
    }

    @Override
    protected JsonStringLexer lexer() {
        return lexer;
    }

    @Override
    protected boolean acceptComma(JsonLexer marks, char closer) {
        return super.acceptComma(marks, closer) && marks.peek() != closer;
    }

    @Override
    protected void string() {
        push(lexer.string());
    }

    @Override
    protected void key() {
        keyStarts.add(lexer.position());
        string();
    }

    @Override
    protected void number() {
        push(lexer.number());
    }

    @Override
    protected void word(Word word) {
        push(word);
    }

    /** Whether a value of a file is JSON's null. */
    public static boolean isNull(Object value) {
        return value == Word.NULL;
    }

    @Override
    protected void closeArray(int items) {
        push(pop(stack, items).stream().map(Item::value).toList());
    }

    @Override
    protected void closeObject(int count) {
        List<Item> items = pop(stack, 2 * count);
        List<Integer> starts = pop(keyStarts, count);
        Map<Object, Object> object = new LinkedHashMap<>();
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Item key = items.get(2 * i);
            Item value = items.get(2 * i + 1);
            object.putIfAbsent(key.value, value.value);
            members.add(new Member((String) key.value, starts.get(i), key.end, value.end));
        }
        layouts.put(object, new Layout(members, lexer.position()));
        push(object);
    }
}
