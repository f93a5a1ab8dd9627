package org.eigenscript.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.eigenscript.platform.Bytes;

/** Reads a file of format 1: a header, and chains of pages. Release 0.1.0 and the C implementation write these. */
final class PagedFile {
    private static final int VERSION = 1;
    private static final int HEADER_SIZE = 64;
    private static final int PAGE_SIZE = 4096;

    // A page's fields.
    private static final int TYPE = 0; // u8
    private static final int COUNT = TYPE + Byte.BYTES; // u16
    private static final int NEXT = COUNT + Short.BYTES; // u32
    private static final int DATA = NEXT + Integer.BYTES;

    // Its types.
    private static final int FREE = 0;
    private static final int CATALOG = 1;
    private static final int RECORDS = 2;

    /** Ends a chain. No chain can lead to page 0, where the catalog starts. */
    private static final int NONE = 0;

    /** The two lengths that a record has besides its key and its JSON. They are never both zero. */
    private static final int RECORD_OVERHEAD = Short.BYTES + Integer.BYTES;

    private final LockedFiles files;
    private final Contents contents;

    /** What a write that was cut short has replaced, by position: the header, a page, or the start of a page. */
    private final Map<Long, byte[]> replaced = new HashMap<>();

    private final BitSet reached = new BitSet();
    private int pageCount;

    private PagedFile(LockedFiles files, Contents contents) {
        this.files = files;
        this.contents = contents;
    }

    /** Fills an index. If the last write was cut short, it is undone, but only once the result is known to be sound. */
    static void load(LockedFiles files, Contents contents) throws IOException {
        PagedFile file = new PagedFile(files, contents);
        PagedJournal last = PagedJournal.read(files.journal);
        PagedJournal unfinished = last != null && last.isUnfinishedIn(files.data()) ? last : null;
        long length = files.data().size();
        if (unfinished != null) {
            length = unfinished.oldLength();
            unfinished.patches().forEach(patch -> file.replaced.put(patch.position(), patch.before()));
        }
        if (length > 0 || !files.mayBeEmpty) {
            file.readChains(file.readHeader(length));
        }
        if (unfinished != null) {
            unfinished.undo(files.disk, files.data());
        }
    }

    /** Returns the first free page. */
    private int readHeader(long length) throws IOException {
        if (length < HEADER_SIZE) {
            throw StoreException.damaged("too short for a header");
        }
        ByteBuffer header = read(0, HEADER_SIZE);
        if (header.getInt() != Header.MAGIC) {
            throw StoreException.damaged("not a store");
        }
        int version = header.getInt();
        if (version != VERSION) {
            throw StoreException.damaged("unknown format version " + Integer.toUnsignedString(version));
        }
        if (header.getInt() != PAGE_SIZE) {
            throw StoreException.damaged("the page size is not " + PAGE_SIZE);
        }
        pageCount = header.getInt();
        if (pageCount < 1 || position(pageCount) != length) {
            throw StoreException.damaged("the header counts " + Integer.toUnsignedString(pageCount)
                    + " pages, but the file has " + length + " bytes");
        }
        return header.getInt();
    }

    private void readChains(int firstFree) throws IOException {
        for (int free = firstFree; free != NONE; ) {
            free = follow(free, FREE).getInt(NEXT);
        }
        for (PagedCatalog.Row row : PagedCatalog.parse(catalogText())) {
            contents.apply(Entry.of(Entry.Kind.CREATE, row.name(), Long.toString(row.nextId()), Entry.NO_JSON), 0);
            int number = row.root();
            do {
                ByteBuffer page = follow(number, RECORDS);
                readRecords(row.name(), number, page);
                number = page.getInt(NEXT);
            } while (number != NONE);
        }
    }

    private String catalogText() throws IOException {
        StringBuilder text = new StringBuilder();
        int number = 0;
        do {
            ByteBuffer page = follow(number, CATALOG);
            int count = Short.toUnsignedInt(page.getShort(COUNT));
            if (count > PAGE_SIZE - DATA) {
                throw damaged(number, "claims more text than it can hold");
            }
            text.append(Bytes.decode(slice(page, DATA, count)));
            number = page.getInt(NEXT);
        } while (number != NONE);
        return text.toString();
    }

    private void readRecords(String collection, int number, ByteBuffer page) throws StoreException {
        int at = DATA;
        for (int left = Short.toUnsignedInt(page.getShort(COUNT)); left > 0; left--) {
            int keyLength = at + RECORD_OVERHEAD <= PAGE_SIZE ? Short.toUnsignedInt(page.getShort(at)) : 0;
            int json = at + RECORD_OVERHEAD + keyLength;
            int length = json <= PAGE_SIZE ? page.getInt(json - Integer.BYTES) : 0;
            if (length <= 0 || length > PAGE_SIZE - json) {
                throw damaged(number, "has a record of impossible length at byte " + at);
            }
            // A deleted record has no key.
            if (keyLength > 0) {
                String key = Bytes.decode(slice(page, at + Short.BYTES, keyLength));
                contents.apply(
                        Entry.of(Entry.Kind.ADD, collection, key, slice(page, json, length)), position(number) + json);
            }
            at = json + length;
        }
        if (at + RECORD_OVERHEAD <= PAGE_SIZE && (page.getShort(at) != 0 || page.getInt(at + Short.BYTES) != 0)) {
            throw damaged(number, "holds more records than it counts");
        }
    }

    /** Reads the next page of a chain. A page may be reached only once. */
    private ByteBuffer follow(int number, int type) throws IOException {
        if (number < 0 || number >= pageCount) {
            throw StoreException.damaged(
                    "a chain leads to page " + Integer.toUnsignedString(number) + ", past the end");
        }
        if (reached.get(number)) {
            throw damaged(number, "is linked twice");
        }
        reached.set(number);
        ByteBuffer page = read(position(number), PAGE_SIZE);
        int found = Byte.toUnsignedInt(page.get(TYPE));
        if (found != type) {
            throw damaged(number, "has type " + found + " in a chain of type " + type);
        }
        return page;
    }

    private ByteBuffer read(long position, int size) throws IOException {
        byte[] bytes = Disk.read(files.data(), position, size);
        byte[] before = replaced.get(position);
        if (before != null) {
            System.arraycopy(before, 0, bytes, 0, Math.min(size, before.length));
        }
        return Disk.view(bytes);
    }

    private static long position(int page) {
        return HEADER_SIZE + (long) page * PAGE_SIZE;
    }

    private static byte[] slice(ByteBuffer page, int from, int length) {
        byte[] bytes = new byte[length];
        page.get(from, bytes);
        return bytes;
    }

    private static StoreException damaged(int page, String fault) {
        return StoreException.damaged("page " + page + " " + fault);
    }
}
