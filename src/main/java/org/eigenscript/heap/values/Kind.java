package org.eigenscript.heap.values;

/**
 * What a block of the heap holds. The ordinal is both the header's kind byte and the tag of a value that points at it.
 * Kinds that can lie on a cycle come last, so that the write barrier is one comparison.
 */
public enum Kind {
    /** A block on a free list. Its tag marks the values that point nowhere. */
    FREE("free block"),
    /** The items of a list, a dict or a shape. No value points at one. */
    STORAGE("storage"),
    STRING("str"),
    JSON_RAW("json_raw"),
    BUFFER("buffer"),
    TEXT_BUILDER("text_builder"),
    SHAPE("shape"),
    LIST("list"),
    DICT("dict"),
    FUNCTION("fn"),
    SCOPE("scope"),
    NAMESPACE("namespace"),
    CELL("variable"),
    CHUNK("code"),
    TRAJECTORY("trajectory"),
    QUEUE("queue");

    public static final Kind FIRST_CYCLIC = LIST;
    private static final Kind[] ALL = values();

    private final String label;

    Kind(String label) {
        this.label = label;
    }

    /** The name that scripts and reports see. */
    public String label() {
        return label;
    }

    /** The kind's number in headers and tags. */
    @SuppressWarnings("EnumOrdinal")
    public int code() {
        return ordinal();
    }

    public static Kind ofCode(int code) {
        return ALL[code];
    }
}
