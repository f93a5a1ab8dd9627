package org.eigenscript.store;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.platform.Bytes;

/** The bytes of one page: a type, a count, the next page of its chain, and data. */
final class Page {
    static final int FREE = 0;
    static final int CATALOG = 1;
    static final int RECORDS = 2;

    /** Ends a chain. No chain can lead to page 0, where the catalog starts. */
    static final int NONE = 0;

    private static final int TYPE = 0; // u8
    private static final int COUNT = TYPE + Byte.BYTES; // u16
    private static final int NEXT = COUNT + Short.BYTES; // u32
    static final int DATA = NEXT + Integer.BYTES;
    static final int SIZE = 4096;
    static final int CAPACITY = SIZE - DATA;

    /** The two lengths that a record has besides its key and its JSON. */
    static final int RECORD_OVERHEAD = Short.BYTES + Integer.BYTES;

    /** A record between two offsets of the page. A deleted one has an empty key. */
    record Entry(String key, int start, int end) {
        boolean isLive() {
            return !key.isEmpty();
        }
    }

    final int number;
    final byte[] bytes;
    private final ByteBuffer fields;

    Page(int number, byte[] bytes) {
        this.number = number;
        this.bytes = bytes;
        fields = Disk.view(bytes);
    }

    static Page blank(int number, int type) {
        Page page = new Page(number, new byte[SIZE]);
        page.fields.put(TYPE, (byte) type);
        return page;
    }

    int type() {
        return Byte.toUnsignedInt(fields.get(TYPE));
    }

    private int count() {
        return Short.toUnsignedInt(fields.getShort(COUNT));
    }

    private void setCount(int count) {
        fields.putShort(COUNT, (short) count);
    }

    int next() {
        return fields.getInt(NEXT);
    }

    void setNext(int next) {
        fields.putInt(NEXT, next);
    }

    StoreException damaged(String fault) {
        return StoreException.damaged("page " + number + " " + fault);
    }

    /** A catalog page's part of the text. */
    String text() throws StoreException {
        if (count() > CAPACITY) {
            throw damaged("claims more text than it can hold");
        }
        return slice(DATA, count());
    }

    void setText(String text) {
        fields.put(DATA, Bytes.encode(text));
        setCount(text.length());
    }

    /** Every record, deleted ones included. */
    List<Entry> entries() throws StoreException {
        List<Entry> entries = new ArrayList<>();
        int at = DATA;
        for (int left = count(); left > 0; left--) {
            Entry entry = entryAt(at);
            entries.add(entry);
            at = entry.end();
        }
        if (!endsAt(at)) {
            throw damaged("holds more records than it counts");
        }
        return entries;
    }

    /** Whether no record starts at an offset. A record starts with two lengths that are never both zero. */
    boolean endsAt(int at) {
        return at + RECORD_OVERHEAD > SIZE || (fields.getShort(at) == 0 && fields.getInt(at + Short.BYTES) == 0);
    }

    Entry entryAt(int start) throws StoreException {
        if (start + RECORD_OVERHEAD <= SIZE) {
            int keyLength = Short.toUnsignedInt(fields.getShort(start));
            int body = start + RECORD_OVERHEAD + keyLength;
            int length = body <= SIZE ? fields.getInt(body - Integer.BYTES) : 0;
            if (length > 0 && length <= SIZE - body) {
                return new Entry(slice(start + Short.BYTES, keyLength), start, body + length);
            }
        }
        throw damaged("has a record of impossible length at byte " + start);
    }

    String json(Entry entry) {
        int body = entry.start() + RECORD_OVERHEAD + entry.key().length();
        return slice(body, entry.end() - body);
    }

    /** Writes a record where the last one ends. The caller has checked that it fits. */
    void append(int start, String key, String json) {
        fields.position(start);
        fields.putShort((short) key.length()).put(Bytes.encode(key));
        fields.putInt(json.length()).put(Bytes.encode(json));
        setCount(count() + 1);
    }

    void delete(Entry entry) {
        fields.position(entry.start());
        fields.putShort((short) 0).putInt(entry.end() - entry.start() - RECORD_OVERHEAD);
    }

    private String slice(int from, int length) {
        return new String(bytes, from, length, StandardCharsets.ISO_8859_1);
    }
}
