package org.eigenscript.store;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.json.JsonStringLexer;

/** The catalog of a file of format 1, which is JSON of one fixed form: <code>{"name":{"root":1,"next_id":2}}</code>. */
final class PagedCatalog extends JsonStringLexer {
    record Row(String name, int root, long nextId) {}

    private static final String BEFORE_ROOT = ":{\"root\":";
    private static final String BEFORE_NEXT_ID = ",\"next_id\":";

    /** So many digits always fit a long, with room to count on. */
    private static final int MAX_DIGITS = 18;

    private PagedCatalog(String text) {
        super(Bytes.encode(text));
    }

    static List<Row> parse(String text) throws StoreException {
        PagedCatalog catalog = new PagedCatalog(text);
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
