package org.eigenscript.tools.lint;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.json.JsonParser;
import org.eigenscript.platform.json.JsonStringLexer;

/** Builds maps, lists and strings from a project file. Like a script, it may have comments and a comma after a last item. */
final class ProjectJson extends JsonParser {
    /** An object's keys and values alternate. */
    private record Container(char closer, List<Object> items) {}

    private final Deque<Container> open = new ArrayDeque<>();
    private final List<Object> document = new ArrayList<>();
    private final JsonStringLexer lexer;

    private ProjectJson(byte[] text) {
        lexer = new JsonStringLexer(text) {
            @Override
            public int peek() {
                while (super.peek() == '#') {
                    while (current() != '\n' && current() != END) {
                        at++;
                    }
                }
                return current();
            }
        };
    }

    /** Throws {@link JsonStringLexer.Malformed} for a text that is not JSON. */
    static Object parse(byte[] text) {
        ProjectJson json = new ProjectJson(text);
        json.read();
        return json.document.getFirst();
    }

    private void add(Object value) {
        (open.isEmpty() ? document : open.getLast().items).add(value);
    }

    @Override
    protected JsonStringLexer lexer() {
        return lexer;
    }

    @Override
    protected boolean acceptComma() {
        return super.acceptComma() && lexer.peek() != closer();
    }

    @Override
    protected void string(boolean isKey) {
        add(lexer.string());
    }

    @Override
    protected void number() {
        add(lexer.number());
    }

    @Override
    protected void word(Word word) {
        add(word);
    }

    @Override
    protected void open(char closer) {
        open.addLast(new Container(closer, new ArrayList<>()));
    }

    @Override
    protected void close() {
        Container closed = open.removeLast();
        add(closed.closer == ']' ? closed.items : members(closed.items));
    }

    private static Map<Object, Object> members(List<Object> items) {
        Map<Object, Object> members = new HashMap<>();
        for (int i = 0; i < items.size(); i += 2) {
            members.putIfAbsent(items.get(i), items.get(i + 1));
        }
        return members;
    }

    @Override
    protected int depth() {
        return open.size();
    }

    @Override
    protected char closer() {
        return open.getLast().closer;
    }
}
