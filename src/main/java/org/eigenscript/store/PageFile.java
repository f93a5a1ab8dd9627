package org.eigenscript.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A file as a header and numbered pages. Edits gather in memory until {@link #commit} makes them all or none.
 *
 * <p>Opening writes nothing. If the last write was cut short, reads show the file as it was before that write, and
 * {@link #finishOpening} restores it once the caller has found every chain sound.
 */
final class PageFile {
    /** "EIGS". */
    private static final int MAGIC = 0x5347_4945;

    private static final int VERSION = 1;
    private static final int HEADER_SIZE = 64;

    private final Disk disk;
    private final LockedFiles files;

    /** What reads see in place of the file's bytes, by position: the header, a page, or the start of a page. */
    private final Map<Long, byte[]> pending = new TreeMap<>();

    private final Deque<Integer> freePages = new ArrayDeque<>();

    /** The pages that some chain has reached while opening. */
    private final BitSet reached = new BitSet();

    private final @Nullable Change unfinished;
    private long length;
    private int pageCount;

    PageFile(Disk disk, LockedFiles files) throws IOException {
        this.disk = disk;
        this.files = files;
        Change last = Change.read(files.journal);
        unfinished = last != null && last.isUnfinishedIn(files.data) ? last : null;
        length = unfinished == null ? files.data.size() : unfinished.oldLength();
        if (unfinished != null) {
            for (Change.Patch patch : unfinished.patches()) {
                pending.put(patch.position(), patch.before());
            }
        }
        if (length > 0 || !files.mayBeEmpty) {
            int free = readHeader();
            for (; free != Page.NONE; free = follow(free, Page.FREE).next()) {
                freePages.addLast(free);
            }
        }
    }

    /** Returns the first free page. */
    private int readHeader() throws IOException {
        if (length < HEADER_SIZE) {
            throw StoreException.damaged("too short for a header");
        }
        ByteBuffer header = Disk.view(read(0, HEADER_SIZE));
        if (header.getInt() != MAGIC) {
            throw StoreException.damaged("not a store");
        }
        int version = header.getInt();
        if (version != VERSION) {
            throw StoreException.damaged("unknown format version " + Integer.toUnsignedString(version));
        }
        if (header.getInt() != Page.SIZE) {
            throw StoreException.damaged("the page size is not " + Page.SIZE);
        }
        pageCount = header.getInt();
        if (pageCount < 1 || position(pageCount) != length) {
            throw StoreException.damaged("the header counts " + Integer.toUnsignedString(pageCount)
                    + " pages, but the file has " + length + " bytes");
        }
        return header.getInt();
    }

    private byte[] header() {
        byte[] header = new byte[HEADER_SIZE];
        Disk.view(header)
                .putInt(MAGIC)
                .putInt(VERSION)
                .putInt(Page.SIZE)
                .putInt(pageCount)
                .putInt(firstFree());
        return header;
    }

    private int firstFree() {
        return freePages.isEmpty() ? Page.NONE : freePages.getFirst();
    }

    boolean isEmpty() {
        return pageCount == 0;
    }

    /** Reads the next page of a chain while opening. A page may be reached only once. */
    Page follow(int number, int type) throws IOException {
        if (number < 0 || number >= pageCount) {
            throw StoreException.damaged(
                    "a chain leads to page " + Integer.toUnsignedString(number) + ", past the end");
        }
        Page page = read(number);
        if (reached.get(number)) {
            throw page.damaged("is linked twice");
        }
        if (page.type() != type) {
            throw page.damaged("has type " + page.type() + " in a chain of type " + type);
        }
        reached.set(number);
        return page;
    }

    void finishOpening() throws IOException {
        if (unfinished != null) {
            unfinished.undo(disk, files.data);
        }
        pending.clear();
        if (files.journal.size() > 0) {
            disk.truncate(files.journal, 0);
        }
    }

    private static long position(int page) {
        return HEADER_SIZE + (long) page * Page.SIZE;
    }

    private byte[] read(long position, int size) throws IOException {
        byte[] bytes = position < length ? Disk.read(files.data, position, size) : new byte[size];
        byte[] edited = pending.get(position);
        if (edited != null) {
            System.arraycopy(edited, 0, bytes, 0, Math.min(size, edited.length));
        }
        return bytes;
    }

    /** A copy of a page, which changes nothing until it is passed to {@link #write}. */
    Page read(int number) throws IOException {
        return new Page(number, read(position(number), Page.SIZE));
    }

    void write(Page page) {
        pending.put(position(page.number), page.bytes);
    }

    /** The number of a page that is in no chain. The caller writes the whole of it. */
    int allocate() {
        return freePages.isEmpty() ? pageCount++ : freePages.removeFirst();
    }

    /** Only the start of the page goes through the journal, so that freeing a large collection takes little room. */
    void free(int number) {
        Page page = Page.blank(number, Page.FREE);
        page.setNext(firstFree());
        pending.put(position(number), Arrays.copyOf(page.bytes, Page.DATA));
        freePages.addFirst(number);
    }

    /** After a failure this object is useless, and opening the file again undoes what was written. */
    void commit() throws IOException {
        pending.put(0L, header());
        List<Change.Patch> patches = new ArrayList<>();
        for (Map.Entry<Long, byte[]> edit : pending.entrySet()) {
            long position = edit.getKey();
            byte[] after = edit.getValue();
            byte[] before = position < length ? Disk.read(files.data, position, after.length) : new byte[after.length];
            if (!Arrays.equals(before, after)) {
                patches.add(new Change.Patch(position, before, after));
            }
        }
        pending.clear();
        Change change = new Change(length, position(pageCount), patches);
        change.record(disk, files.journal);
        change.apply(disk, files.data);
        Change.cancel(disk, files.journal);
        length = change.newLength();
        for (Change.Patch patch : patches) {
            if (patch.after().length == Page.DATA) {
                // Nothing reads a free page's data, so erasing it needs no journal.
                disk.write(files.data, patch.position() + Page.DATA, new byte[Page.CAPACITY]);
            }
        }
    }
}
