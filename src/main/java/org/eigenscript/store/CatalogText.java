package org.eigenscript.store;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.json.JsonQuoting;
import org.eigenscript.platform.json.JsonStringLexer;

/** The catalog's text, which is JSON of one fixed form: <code>{"name":{"root":1,"next_id":2}}</code>. */
final class CatalogText extends JsonStringLexer {
    record Row(String name, int root, long nextId) {}

    private static final String BEFORE_ROOT = ":{\"root\":";
    private static final String BEFORE_NEXT_ID = ",\"next_id\":";

    /** So many digits always fit a long, with room to count on. */
    private static final int MAX_DIGITS = 18;

    private CatalogText(String text) {
        super(Bytes.encode(text));
    }

    static String format(List<Row> rows) {
        StringBuilder out = new StringBuilder("{");
        for (Row row : rows) {
            out.append(out.length() > 1 ? "," : "");
            out.append(JsonQuoting.RAW_CONTROLS.quote(row.name));
            out.append(BEFORE_ROOT).append(row.root);
            out.append(BEFORE_NEXT_ID).append(row.nextId).append('}');
        }
        return out.append('}').toString();
    }

    static List<Row> parse(String text) throws StoreException {
        CatalogText catalog = new CatalogText(text);
        try {
            return catalog.rows();
        } catch (Malformed e) {
            throw StoreException.damaged("the catalog is malformed at byte " + catalog.at);
        }
    }

    private List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        expect("{");
        while (!acceptWord("}")) {
            expect(rows.isEmpty() ? "\"" : ",\"");
            at--; // The quote is part of the string.
            String name = string();
            expect(BEFORE_ROOT);
            int root = (int) Math.min(count(), Integer.MAX_VALUE);
            expect(BEFORE_NEXT_ID);
            rows.add(new Row(name, root, count()));
            expect("}");
        }
        if (current() != END) {
            throw malformed("expected the end of the text");
        }
        return rows;
    }

    private long count() {
        int start = at;
        long count = digits(0);
        if (at - start > MAX_DIGITS) {
            throw malformed("too many digits");
        }
        return count;
    }

    private void expect(String word) {
        if (!acceptWord(word)) {
            throw malformed("expected " + word);
        }
    }
}
