package org.eigenscript.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The collections of a file, in the order of their making. It is saved as text in a chain that starts at page 0. */
final class Catalog {
    static final long FIRST_ID = 1;

    private final PageFile file;
    private final List<Integer> pages = new ArrayList<>();
    private final Map<String, RecordChain> collections = new LinkedHashMap<>();
    private String saved = "";

    /** Checks every chain of the file before it writes anything. An empty file becomes an empty store. */
    Catalog(PageFile file) throws IOException {
        this.file = file;
        if (!file.isEmpty()) {
            load();
        }
        file.finishOpening();
        if (file.isEmpty()) {
            commit();
        }
    }

    private void load() throws IOException {
        StringBuilder text = new StringBuilder();
        int number = 0;
        do {
            Page page = file.follow(number, Page.CATALOG);
            pages.add(number);
            text.append(page.text());
            number = page.next();
        } while (number != Page.NONE);
        saved = text.toString();
        for (CatalogText.Row row : CatalogText.parse(saved)) {
            if (collections.put(row.name(), RecordChain.load(file, row.root(), row.nextId())) != null) {
                throw StoreException.damaged("the catalog lists '" + row.name() + "' twice");
            }
        }
    }

    List<String> names() {
        return new ArrayList<>(collections.keySet());
    }

    @Nullable
    RecordChain find(String name) {
        return collections.get(name);
    }

    RecordChain findOrAdd(String name) {
        RecordChain chain = collections.get(name);
        if (chain == null) {
            chain = new RecordChain(file, FIRST_ID);
            collections.put(name, chain);
        }
        return chain;
    }

    void drop(String name) {
        RecordChain chain = collections.remove(name);
        if (chain != null) {
            chain.freePages();
        }
    }

    /** Makes every edit since the last commit, together with the catalog that describes the result. */
    void commit() throws IOException {
        List<CatalogText.Row> rows = new ArrayList<>();
        for (Map.Entry<String, RecordChain> entry : collections.entrySet()) {
            RecordChain chain = entry.getValue();
            rows.add(new CatalogText.Row(entry.getKey(), chain.root(), chain.nextId()));
        }
        String text = CatalogText.format(rows);
        if (!text.equals(saved)) {
            save(text);
        }
        file.commit();
    }

    private void save(String text) {
        int needed = Math.ceilDiv(text.length(), Page.CAPACITY);
        while (pages.size() < needed) {
            pages.add(file.allocate());
        }
        while (pages.size() > needed) {
            file.free(pages.removeLast());
        }
        for (int i = 0; i < needed; i++) {
            Page page = Page.blank(pages.get(i), Page.CATALOG);
            page.setText(text.substring(i * Page.CAPACITY, Math.min(text.length(), (i + 1) * Page.CAPACITY)));
            page.setNext(i + 1 < needed ? pages.get(i + 1) : Page.NONE);
            file.write(page);
        }
        saved = text;
    }
}
