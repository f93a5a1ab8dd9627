package org.eigenscript.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One collection: its chain of pages, with an index from keys to records. A record goes in the first page with room. */
final class RecordChain {
    /** Version 0.40 of the C implementation cuts keys to this length, both when it writes and when it looks up. */
    private static final int CUT_KEY_LENGTH = 255;

    /** What is known of a page without reading it. */
    private static final class Link {
        final int page;

        /** Grows along the chain, with gaps where pages have left it. */
        int rank;

        int end = Page.DATA;
        int live;

        Link(int page) {
            this.page = page;
        }
    }

    /** Where a record lies. Records that share a key form a list, in the order of the chain. */
    static final class Slot {
        private final Link link;
        private final int start;
        private final String key;
        private @Nullable Slot later;

        /** On the first slot of a list, some slot of it from which to search for the end. */
        private Slot hint = this;

        private Slot(Link link, int start, String key) {
            this.link = link;
            this.start = start;
            this.key = key;
        }

        private boolean precedes(Slot other) {
            return link.rank != other.link.rank ? link.rank < other.link.rank : start < other.start;
        }
    }

    private final PageFile file;
    private final Map<String, Slot> index = new HashMap<>();
    private final TreeMap<Integer, Link> links = new TreeMap<>();
    private FreeSpace rooms = new FreeSpace();
    private int size;
    private long nextId;

    /** A collection with no pages, which must get a record before it is saved. */
    RecordChain(PageFile file, long nextId) {
        this.file = file;
        this.nextId = nextId;
    }

    static RecordChain load(PageFile file, int root, long nextId) throws IOException {
        RecordChain chain = new RecordChain(file, nextId);
        int number = root;
        do {
            Page page = file.follow(number, Page.RECORDS);
            Link link = new Link(number);
            chain.addLast(link);
            for (Page.Entry entry : page.entries()) {
                link.end = entry.end();
                if (entry.isLive()) {
                    chain.enter(new Slot(link, entry.start(), entry.key()));
                }
            }
            chain.noteRoom(link);
            number = page.next();
        } while (number != Page.NONE);
        return chain;
    }

    int root() {
        return links.firstEntry().getValue().page;
    }

    int size() {
        return size;
    }

    long nextId() {
        return nextId;
    }

    /** The next number that no record has as its key. */
    String freshKey() {
        while (index.containsKey(Long.toString(nextId))) {
            nextId++;
        }
        return Long.toString(nextId);
    }

    void spendFreshKey() {
        nextId++;
    }

    /** The first record with a key. */
    @Nullable
    Slot find(String key) {
        Slot slot = index.get(key);
        return slot == null && key.length() > CUT_KEY_LENGTH ? index.get(key.substring(0, CUT_KEY_LENGTH)) : slot;
    }

    String read(Slot slot) throws IOException {
        Page page = file.read(slot.link.page);
        return page.json(entry(page, slot));
    }

    List<String> readAll() throws IOException {
        List<String> records = new ArrayList<>(size);
        for (Link link : links.values()) {
            Page page = file.read(link.page);
            for (Page.Entry entry : page.entries()) {
                if (entry.isLive()) {
                    records.add(page.json(entry));
                }
            }
        }
        return records;
    }

    private static Page.Entry entry(Page page, Slot slot) throws StoreException {
        Page.Entry entry = page.entryAt(slot.start);
        if (!entry.key().equals(slot.key)) {
            throw changedOutside(page);
        }
        return entry;
    }

    private static StoreException changedOutside(Page page) {
        return page.damaged("has changed since the store was opened");
    }

    void add(String key, String json) throws IOException {
        int bytes = Page.RECORD_OVERHEAD + key.length() + json.length();
        int rank = rooms.firstWith(bytes);
        Link link = rank < 0 ? extend() : Objects.requireNonNull(links.get(rank));
        Page page = file.read(link.page);
        if (!page.endsAt(link.end)) {
            throw changedOutside(page);
        }
        page.append(link.end, key, json);
        file.write(page);
        enter(new Slot(link, link.end, key));
        link.end += bytes;
        noteRoom(link);
    }

    /** @param slot what {@link #find} has just given */
    void remove(Slot slot) throws IOException {
        Page page = file.read(slot.link.page);
        page.delete(entry(page, slot));
        file.write(page);
        if (slot.later == null) {
            index.remove(slot.key);
        } else {
            index.put(slot.key, slot.later);
        }
        size--;
        slot.link.live--;
        freeIfSpent(slot.link);
    }

    void freePages() {
        for (Link link : links.values()) {
            file.free(link.page);
        }
    }

    private void enter(Slot slot) {
        size++;
        slot.link.live++;
        Slot first = index.get(slot.key);
        if (first == null || slot.precedes(first)) {
            slot.later = first;
            index.put(slot.key, slot);
            return;
        }
        Slot before = first.hint.precedes(slot) ? first.hint : first;
        while (before.later != null && before.later.precedes(slot)) {
            before = before.later;
        }
        slot.later = before.later;
        before.later = slot;
        first.hint = slot;
    }

    private Link extend() throws IOException {
        Link link = new Link(file.allocate());
        file.write(Page.blank(link.page, Page.RECORDS));
        Map.Entry<Integer, Link> last = links.lastEntry();
        addLast(link);
        if (last != null) {
            setNext(last.getValue(), link.page);
            freeIfSpent(last.getValue());
        }
        return link;
    }

    /** Frees a page that has only deleted records. The last page stays, so the chain is never empty. */
    private void freeIfSpent(Link link) throws IOException {
        Map.Entry<Integer, Link> after = links.higherEntry(link.rank);
        if (link.live > 0 || after == null) {
            return;
        }
        Map.Entry<Integer, Link> before = links.lowerEntry(link.rank);
        if (before != null) {
            setNext(before.getValue(), after.getValue().page);
        }
        file.free(link.page);
        links.remove(link.rank);
        rooms.set(link.rank, 0);
        if (links.lastKey() > 2 * links.size()) {
            closeGaps();
        }
    }

    private void closeGaps() {
        List<Link> chain = new ArrayList<>(links.values());
        links.clear();
        rooms = new FreeSpace();
        for (Link link : chain) {
            addLast(link);
            noteRoom(link);
        }
    }

    private void addLast(Link link) {
        link.rank = links.isEmpty() ? 0 : links.lastKey() + 1;
        links.put(link.rank, link);
    }

    private void noteRoom(Link link) {
        rooms.set(link.rank, Page.SIZE - link.end);
    }

    private void setNext(Link link, int next) throws IOException {
        Page page = file.read(link.page);
        page.setNext(next);
        file.write(page);
    }
}
