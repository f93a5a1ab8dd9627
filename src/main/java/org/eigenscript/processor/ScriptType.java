package org.eigenscript.processor;

/** For each constant of {@code Param.Type}, its name in messages and the Java code that tests for it. */
enum ScriptType {
    NUMBER("number", "Value.isNumber(%s)"),
    STRING("string", "Value.isString(%s)"),
    LIST("list", "Value.isList(%s)"),
    DICT("dict", "Value.isDict(%s)"),
    BUFFER("buffer", "Value.isBuffer(%s)"),
    TEXT_BUILDER("text builder", "Value.is(%s, Kind.TEXT_BUILDER)"),
    CALLABLE("function", "Value.isCallable(%s)"),
    FUNCTION("script function", "Value.isFunction(%s)"),
    NULL("null", "%s == Value.NULL");

    private final String label;
    private final String test;

    ScriptType(String label, String test) {
        this.label = label;
        this.test = test;
    }

    String label() {
        return label;
    }

    String test(String variable) {
        return test.replace("%s", variable);
    }
}
