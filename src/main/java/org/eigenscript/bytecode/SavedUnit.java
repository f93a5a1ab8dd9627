package org.eigenscript.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What runs have learnt about one text: the outline that a scan of it gives, and the code of each function that has been
 * called. Code depends on the rest of the program too, so there is a variant of it for each of the last few settings.
 */
public final class SavedUnit {
    public static final int MAX_VARIANTS = 4;

    /** The code of a text in one setting, by the number of each function. */
    public final class Variant {
        private final Packed setting;
        private final Map<Integer, Packed> functions = new HashMap<>();

        /** The functions, until one is wanted. */
        private @Nullable Packed unread;

        private Variant(Packed setting, @Nullable Packed unread) {
            this.setting = setting;
            this.unread = unread;
        }

        public @Nullable Packed find(int number) {
            synchronized (SavedUnit.this) {
                if (unread != null) {
                    Packed.Reader in = new Packed.Reader(unread);
                    for (int count = in.number(); count > 0; count--) {
                        functions.put(in.number(), in.packed());
                    }
                    unread = null;
                }
                return functions.get(number);
            }
        }

        /** Adds what {@link #find} did not find. */
        public void add(int number, Packed code) {
            synchronized (SavedUnit.this) {
                functions.put(number, code);
                hasGrown = true;
            }
        }

        private Packed packFunctions() {
            if (unread != null) {
                return unread;
            }
            Packed.Writer out = new Packed.Writer();
            out.number(functions.size());
            for (Map.Entry<Integer, Packed> function : functions.entrySet()) {
                out.number(function.getKey());
                out.packed(function.getValue());
            }
            return out.finish();
        }
    }

    /** The newest first. */
    private final List<Variant> variants = new ArrayList<>();

    private @Nullable Packed outline;
    private boolean hasGrown;

    /** Nothing is known yet. */
    public SavedUnit() {}

    /** The inverse of {@link #write}. */
    public SavedUnit(Packed.Reader in) {
        outline = in.packed();
        for (int count = in.number(); count > 0; count--) {
            variants.add(new Variant(in.packed(), in.packed()));
        }
    }

    /** Whether anything has been learnt since it was read. */
    public synchronized boolean hasGrown() {
        return hasGrown;
    }

    /** Only for one that has grown. */
    public synchronized void write(Packed.Writer out) {
        out.packed(Objects.requireNonNull(outline));
        out.number(variants.size());
        for (Variant variant : variants) {
            out.packed(variant.setting);
            out.packed(variant.packFunctions());
        }
    }

    public synchronized @Nullable Packed outline() {
        return outline;
    }

    public synchronized void setOutline(Packed scanned) {
        outline = scanned;
        hasGrown = true;
    }

    public synchronized Variant variant(Packed setting) {
        for (Variant variant : variants) {
            if (variant.setting.isSameAs(setting)) {
                return variant;
            }
        }
        if (variants.size() == MAX_VARIANTS) {
            variants.removeLast();
        }
        variants.addFirst(new Variant(setting, null));
        return variants.getFirst();
    }
}
