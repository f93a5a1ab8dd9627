package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.json.JsonLexer;
import org.eigenscript.platform.json.JsonParser;
import org.eigenscript.platform.json.JsonStringLexer;

/** Builds maps, lists and strings from a project file. Like a script, it may have comments and a comma after a last item. */
final class ProjectJson extends JsonParser {
    private final List<Object> stack = new ArrayList<>();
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
        return json.stack.getFirst();
    }

    private List<Object> pop(int count) {
        List<Object> last = stack.subList(stack.size() - count, stack.size());
        List<Object> items = new ArrayList<>(last);
        last.clear();
        return items;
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
        stack.add(lexer.string());
    }

    @Override
    protected void key() {
        string();
    }

    @Override
    protected void number() {
        stack.add(lexer.number());
    }

    @Override
    protected void word(Word word) {
        stack.add(word);
    }

    @Override
    protected void closeArray(int items) {
        stack.add(pop(items));
    }

    @Override
    protected void closeObject(int count) {
        List<Object> items = pop(2 * count);
        Map<Object, Object> members = new HashMap<>();
        for (int i = 0; i < items.size(); i += 2) {
            members.putIfAbsent(items.get(i), items.get(i + 1));
        }
        stack.add(members);
    }
}
