package org.eigenscript.builtins.json;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.json.JsonParser;
import org.eigenscript.vm.library.Caller;

/** Builds the value of a JSON text. A container is made when it closes, so its size is known. */
public final class JsonReader extends JsonParser {
    private final Heap heap;
    private final JsonScanner scanner;
    private final JsonRecords records;

    /** The items of the open containers, each owned. An object's keys and values alternate. */
    private final LongList items = new LongList();

    private JsonReader(Caller caller, String builtin, byte[] text, LongIntegers longIntegers) {
        heap = caller.heap();
        records = new JsonRecords(heap);
        scanner = new JsonScanner(caller, builtin, text, longIntegers);
    }

    /** The owned value of a text. A malformed one raises {@code value}, in the name of the builtin. */
    public static long decode(Caller caller, String builtin, byte[] text, LongIntegers longIntegers) {
        return new JsonReader(caller, builtin, text, longIntegers).document();
    }

    private long document() {
        try {
            read();
            return items.pop();
        } finally {
            scanner.releaseKeys();
            records.release();
            dropItems(0);
        }
    }

    @Override
    protected JsonScanner lexer() {
        return scanner;
    }

    @Override
    protected void string() {
        items.add(scanner.string());
    }

    @Override
    protected void key() {
        items.add(scanner.key());
    }

    @Override
    protected void number() {
        items.add(scanner.numberValue());
    }

    @Override
    protected void word(Word word) {
        items.add(word == Word.NULL ? Value.NULL : Value.of(word == Word.TRUE));
    }

    @Override
    protected void closeArray(int size) {
        items.add(Lists.adopting(heap, items, size));
    }

    @Override
    protected void closeObject(int size) {
        int first = items.size() - 2 * size;
        long shape = records.shapeOf(items, first, size);
        long dict =
                shape == Value.NULL ? newKindOfObject(first, size) : Dicts.adopting(heap, shape, items, first + 1, 2);
        dropItems(first);
        items.add(dict);
    }

    /** Takes the values from among the items. */
    private long newKindOfObject(int first, int size) {
        long dict = Dicts.create(heap, size);
        // As an item, the dict is released if filling it runs out of memory.
        items.add(dict);
        for (int i = first; i < first + 2 * size; i += 2) {
            heap.checkStop();
            long value = items.get(i + 1);
            items.set(i + 1, Value.NULL);
            if (size <= Dicts.MAX_RECORD_KEYS) {
                Dicts.putField(heap, dict, items.get(i), value);
            } else {
                Dicts.put(heap, dict, items.get(i), value);
            }
        }
        if (size > 0 && !scanner.isAtEnd()) {
            records.remember(items, first, size, dict);
        }
        return items.pop();
    }

    private void dropItems(int kept) {
        while (items.size() > kept) {
            heap.release(items.pop());
        }
    }
}
