package org.eigenscript.builtins.json;

import java.util.Arrays;
import org.eigenscript.heap.Heap;
import org.eigenscript.vm.ops.TextBuffer;

/** Lays out a well-formed JSON text with a line for each member. It copies tokens, since decoding would round long numbers. */
final class JsonIndenter {
    private static final int INDENT = 2;

    private JsonIndenter() {}

    static long indent(Heap heap, byte[] text) {
        TextBuffer out = new TextBuffer(heap);
        byte[] margin = new byte[1 + INDENT * JsonReader.MAX_DEPTH];
        Arrays.fill(margin, (byte) ' ');
        margin[0] = '\n';
        int depth = 0;
        int before = 0;
        for (int at = 0, end; at < text.length; at = end) {
            heap.checkStop();
            int first = text[at] & 0xFF;
            end = endOfToken(heap, text, at);
            if (first > ' ') {
                boolean opened = before == '[' || before == '{';
                boolean closes = first == ']' || first == '}';
                depth += (opened ? 1 : 0) - (closes ? 1 : 0);
                if (before == ',' || opened != closes) {
                    out.add(margin, 0, 1 + INDENT * Math.clamp(depth, 0, JsonReader.MAX_DEPTH));
                }
                out.add(text, at, end);
                before = first;
            }
        }
        return out.string();
    }

    /** A colon keeps one space that follows it. */
    private static int endOfToken(Heap heap, byte[] text, int start) {
        int end = start + 1;
        if (text[start] == '"') {
            for (int step = 1; end < text.length && text[end] != '"'; end += text[end] == '\\' ? 2 : 1) {
                heap.checkStop(step++);
            }
            return Math.min(end + 1, text.length);
        }
        if (text[start] == ':') {
            return end < text.length && text[end] == ' ' ? end + 1 : end;
        }
        while (end < text.length && isInWord(text[start]) && isInWord(text[end])) {
            end++;
        }
        return end;
    }

    private static boolean isInWord(int code) {
        return code > ' ' && code != ',' && code != '[' && code != ']' && code != '{' && code != '}';
    }
}
