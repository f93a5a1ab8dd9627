package org.eigenscript.store;

import java.util.ArrayList;
import java.util.List;

/** The catalog's text, which is JSON of one fixed form: <code>{"name":{"root":1,"next_id":2}}</code>. */
final class CatalogText {
    record Row(String name, int root, long nextId) {}

    private static final String BEFORE_ROOT = ":{\"root\":";
    private static final String BEFORE_NEXT_ID = ",\"next_id\":";

    /** So many digits always fit a long, with room to count on. */
    private static final int MAX_DIGITS = 18;

    private final String text;
    private int at;

    private CatalogText(String text) {
        this.text = text;
    }

    static String format(List<Row> rows) {
        StringBuilder out = new StringBuilder("{");
        for (Row row : rows) {
            out.append(out.length() > 1 ? "," : "");
            Quoting.append(out, row.name);
            out.append(BEFORE_ROOT).append(row.root);
            out.append(BEFORE_NEXT_ID).append(row.nextId).append('}');
        }
        return out.append('}').toString();
    }

    static List<Row> parse(String text) throws StoreException {
        return new CatalogText(text).rows();
    }

    private List<Row> rows() throws StoreException {
        List<Row> rows = new ArrayList<>();
        expect("{");
        while (!accept("}")) {
            expect(rows.isEmpty() ? "\"" : ",\"");
            String name = name();
            expect(BEFORE_ROOT);
            int root = (int) Math.min(number(), Integer.MAX_VALUE);
            expect(BEFORE_NEXT_ID);
            rows.add(new Row(name, root, number()));
            expect("}");
        }
        if (at < text.length()) {
            throw malformed();
        }
        return rows;
    }

    private String name() throws StoreException {
        int start = at;
        while (!accept("\"")) {
            at += text.startsWith("\\", at) ? 2 : 1;
            if (at >= text.length()) {
                throw malformed();
            }
        }
        return Quoting.unescape(text.substring(start, at - 1));
    }

    private long number() throws StoreException {
        int start = at;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        if (at == start || at - start > MAX_DIGITS) {
            throw malformed();
        }
        return Long.parseLong(text, start, at, 10);
    }

    private boolean accept(String word) {
        boolean found = text.startsWith(word, at);
        at += found ? word.length() : 0;
        return found;
    }

    private void expect(String word) throws StoreException {
        if (!accept(word)) {
            throw malformed();
        }
    }

    private StoreException malformed() {
        return StoreException.damaged("the catalog is malformed at byte " + at);
    }
}
