package org.eigenscript.store;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random writes, with a model of what a store holds after them. */
final class Workload {
    private static final List<String> COLLECTIONS = List.of("a", "b", "c".repeat(600), "");

    private static final int[] SIZES = {0, 30, 400, 2100, 4000};

    enum Verb {
        PUT,
        UPDATE,
        DELETE,
        DROP
    }

    record Step(Verb verb, String collection, String key, int size) {
        String json() {
            return "{\"_id\":\"" + key + "\",\"v\":\"" + "x".repeat(size) + "\"}";
        }

        void applyTo(Store store) throws IOException {
            switch (verb) {
                case PUT -> Stores.put(store, collection, key, json());
                case UPDATE -> Stores.update(store, collection, key, json());
                case DELETE -> Stores.run(store, t -> t.delete(collection, key));
                case DROP -> Stores.run(store, t -> t.drop(collection));
            }
        }

        /** A new model. */
        Map<String, Map<String, String>> after(Map<String, Map<String, String>> before) {
            Map<String, Map<String, String>> model = new HashMap<>(before);
            Map<String, String> records = new HashMap<>(before.getOrDefault(collection, Map.of()));
            model.put(collection, records);
            switch (verb) {
                case PUT, UPDATE -> records.put(key, json());
                case DELETE -> records.remove(key);
                case DROP -> model.remove(collection);
            }
            return model;
        }
    }

    private final Random random;
    private int keys;

    Workload(long seed) {
        random = new Random(seed);
    }

    /** A step that changes something. */
    Step next(Map<String, Map<String, String>> model) {
        String collection = COLLECTIONS.get(random.nextInt(COLLECTIONS.size()));
        List<String> present =
                new ArrayList<>(model.getOrDefault(collection, Map.of()).keySet());
        int size = SIZES[random.nextInt(SIZES.length)] + random.nextInt(40);
        int choice = random.nextInt(100);
        if (present.isEmpty() || choice < 50) {
            return new Step(Verb.PUT, collection, "k" + keys++, size);
        }
        Verb verb = choice < 75 ? Verb.UPDATE : choice < 96 ? Verb.DELETE : Verb.DROP;
        return new Step(verb, collection, present.get(random.nextInt(present.size())), size);
    }

    /** What a store holds, as a model, once its scans, lookups and counts are found to agree. */
    static Map<String, Map<String, String>> contents(Store store) throws IOException {
        Map<String, Map<String, String>> model = new HashMap<>();
        for (String collection : Stores.run(store, Transaction::collections)) {
            Map<String, String> records = new HashMap<>();
            List<String> all = Stores.all(store, collection);
            for (String json : all) {
                String key = json.split("\"", 5)[3];
                assertEquals(json, Stores.get(store, collection, key));
                records.put(key, json);
            }
            assertEquals(all.size(), records.size(), "a record is there twice");
            assertEquals(all.size(), (int) Stores.run(store, t -> t.count(collection)));
            model.put(collection, records);
        }
        return model;
    }
}
