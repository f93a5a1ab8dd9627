package org.eigenscript.vm.modules;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.bytecode.Packed;
import org.eigenscript.bytecode.SavedUnit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.CacheFolder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what one run has compiled for the next, in a file for each text. A file is found by a checksum of the text, and holds
 * the text too, so it is never taken for another's.
 */
public final class CodeCache {
    /** A shorter text compiles about as fast as its file is read. */
    static final int MIN_TEXT = 1 << 10;

    /** A program may load new texts without end. */
    private static final int MAX_TEXTS = 512;

    private static final int MAX_TOTAL_TEXT = 16 << 20;

    private static final class Entry {
        final String name;
        final String text;
        final SavedUnit unit;

        Entry(String name, String text, SavedUnit unit) {
            this.name = name;
            this.text = text;
            this.unit = unit;
        }
    }

    private final CacheFolder folder;
    private final String build;
    private final List<Entry> entries = new ArrayList<>();
    private int room = MAX_TOTAL_TEXT;

    /** @param build tells this compiler and its builtins from every other */
    public CodeCache(CacheFolder folder, String build) {
        this.folder = folder;
        this.build = build;
    }

    /** Null if the text is not worth keeping. A main script is scanned in a way of its own. */
    synchronized @Nullable SavedUnit find(String text, boolean isScript) {
        if (text.length() < MIN_TEXT) {
            return null;
        }
        String name = Long.toHexString(CacheFolder.checksum(Bytes.encode(text)))
                + (isScript ? "-s-" : "-m-")
                + Integer.toHexString(build.hashCode());
        for (Entry entry : entries) {
            if (entry.name.equals(name)) {
                return entry.text.equals(text) ? entry.unit : null;
            }
        }
        if (entries.size() == MAX_TEXTS || text.length() > room) {
            return null;
        }
        room -= text.length();
        entries.add(new Entry(name, text, read(name, text)));
        return entries.getLast().unit;
    }

    private SavedUnit read(String name, String text) {
        byte[] bytes = folder.read(name);
        if (bytes != null) {
            Packed.Reader in = new Packed.Reader(Packed.ofBytes(bytes));
            if (in.string().equals(build) && in.string().equals(text)) {
                return new SavedUnit(in);
            }
        }
        return new SavedUnit();
    }

    /** Writes the files of the texts about which the run has learnt something. */
    public synchronized void save() {
        for (Entry entry : entries) {
            if (entry.unit.hasGrown()) {
                Packed.Writer out = new Packed.Writer();
                out.string(build);
                out.string(entry.text);
                entry.unit.write(out);
                folder.write(entry.name, out.finish().toBytes());
            }
        }
    }
}
