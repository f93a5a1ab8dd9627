package org.eigenscript.processor;

/** What a failed argument check does: a soft result, a message, or both. */
record Failure(Result result, String message) {
    /** For each constant of {@code Builtin.Soft}, the Java code that makes it and how a script writes it. */
    enum Result {
        RAISE("", ""),
        NULL("Value.NULL", "null"),
        ZERO("Value.ZERO", "0"),
        MINUS_ONE("Value.of(-1.0)", "-1"),
        EMPTY_STRING("Strings.empty(caller.heap())", "\"\""),
        EMPTY_LIST("Lists.create(caller.heap(), 0)", "[]");

        final String code;
        final String shown;

        Result(String code, String shown) {
            this.code = code;
            this.shown = shown;
        }

        static Result named(String name, Result unset) {
            return name.equals("UNSET") ? unset : valueOf(name);
        }
    }
}
