package org.eigenscript.builtins;

import java.nio.charset.StandardCharsets;
import org.eigenscript.heap.Heap;

/** Steps through the words of a text, which white space separates, and leaves out comment lines. */
final class WordScanner {
    private static final int NO_MARKER = -1;
    private static final int EXACT_DIGITS = 15;

    private final Heap heap;
    private final byte[] text;
    private final int marker;
    private int line = 1;
    private int lineStart;
    private int start;
    private int end;

    /** @param marker its first byte makes a comment of a line whose first word starts with it; empty for none */
    WordScanner(Heap heap, byte[] text, String marker) {
        this.heap = heap;
        this.text = text;
        this.marker = marker.isEmpty() ? NO_MARKER : marker.charAt(0);
    }

    /** Moves to the next word, and returns whether there is one. */
    boolean advance() {
        heap.checkStop();
        boolean opensLine = end == 0;
        int at = end;
        while (at < text.length && (isSpace(text[at]) || (opensLine && (text[at] & 0xFF) == marker))) {
            heap.checkStop(at);
            if (!isSpace(text[at])) {
                while (at < text.length && text[at] != '\n') {
                    heap.checkStop(++at);
                }
            } else if (text[at++] == '\n') {
                line++;
                lineStart = at;
                opensLine = true;
            }
        }
        start = at;
        while (at < text.length && !isSpace(text[at])) {
            heap.checkStop(++at);
        }
        end = at;
        return start < end;
    }

    private static boolean isSpace(byte code) {
        return code == ' ' || (code >= '\t' && code <= '\r');
    }

    int line() {
        return line;
    }

    int column() {
        return start - lineStart;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** The value of a word that is digits after an optional sign, unclamped; otherwise NaN. */
    double integer() {
        int first = text[start] == '-' || text[start] == '+' ? start + 1 : start;
        double value = first == end ? Double.NaN : 0;
        for (int at = first; at < end; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return Double.NaN;
            }
            value = value * 10 + (text[at] - '0');
        }
        if (end - first > EXACT_DIGITS) {
            value = Double.parseDouble(new String(text, first, end - first, StandardCharsets.ISO_8859_1));
        }
        return text[start] == '-' ? -value : value;
    }
}
