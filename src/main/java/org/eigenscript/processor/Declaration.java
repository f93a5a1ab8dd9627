package org.eigenscript.processor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.Elements;

/** One builtin, as its annotations and its signature declare it. */
record Declaration(ExecutableElement method, Attributes attributes, List<Parameter> parameters) {
    /** How a Java parameter gets its value. */
    enum Role {
        CALLER,
        HEAP,
        WINDOW,
        COUNT,
        VALUE,
        NUMBER,
        TEXT
    }

    /** One Java parameter. A window's name is the text that the docs show for it. */
    record Parameter(Role role, String name, List<ScriptType> types, Attributes attributes) {
        boolean isPassed() {
            return role == Role.VALUE || role == Role.NUMBER || role == Role.TEXT;
        }

        boolean isOptional() {
            return attributes.flag("optional");
        }

        String typeNames() {
            return types.stream().map(ScriptType::label).collect(Collectors.joining(" or "));
        }
    }

    /** Reads a method that has the annotation; an {@link IllegalArgumentException} says what is wrong with it. */
    static Declaration of(Elements elements, ExecutableElement method) {
        if (!method.getModifiers().contains(Modifier.STATIC)
                || method.getModifiers().contains(Modifier.PRIVATE)) {
            throw new IllegalArgumentException("a builtin is static and not private");
        }
        List<Parameter> parameters = new ArrayList<>();
        for (VariableElement variable : method.getParameters()) {
            boolean afterWindow = !parameters.isEmpty() && parameters.getLast().role() == Role.WINDOW;
            parameters.add(parameter(elements, variable, afterWindow));
        }
        Declaration declaration = new Declaration(
                method, Attributes.of(elements, method, "Builtin").orElseThrow(), parameters);
        List<Parameter> passed = declaration.passed();
        if (passed.stream().limit(declaration.required()).anyMatch(Parameter::isOptional)) {
            throw new IllegalArgumentException("optional parameters come last");
        }
        if (declaration.window().isPresent() && !passed.isEmpty()) {
            throw new IllegalArgumentException("a builtin with a @Window has no other script parameters");
        }
        return declaration;
    }

    private static Parameter parameter(Elements elements, VariableElement variable, boolean afterWindow) {
        Attributes attributes = Attributes.of(elements, variable, "Param").orElse(new Attributes(Map.of()));
        Optional<Attributes> window = Attributes.of(elements, variable, "Window");
        String type = variable.asType().toString();
        Role role = switch (type) {
            case "org.eigenscript.vm.library.Caller" -> Role.CALLER;
            case "org.eigenscript.heap.Heap" -> Role.HEAP;
            case "long" -> window.isPresent() ? Role.WINDOW : Role.VALUE;
            case "int" -> Role.COUNT;
            case "double" -> Role.NUMBER;
            case "java.lang.String" -> Role.TEXT;
            default -> throw new IllegalArgumentException("a builtin cannot take a " + type);
        };
        if ((role == Role.COUNT) != afterWindow) {
            throw new IllegalArgumentException("an int comes right after a @Window, and nowhere else");
        }
        List<ScriptType> types = switch (role) {
            case NUMBER -> List.of(ScriptType.NUMBER);
            case TEXT -> List.of(ScriptType.STRING);
            default ->
                attributes.texts("value").stream().map(ScriptType::valueOf).toList();
        };
        String name =
                variable.getSimpleName().toString().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
        return new Parameter(role, window.map(found -> found.text("value")).orElse(name), types, attributes);
    }

    String name() {
        return attributes.text("name");
    }

    boolean onlyReads() {
        return attributes.text("effect").equals("READS");
    }

    boolean callsBack() {
        return attributes.text("effect").equals("CALLS_BACK");
    }

    boolean isPure() {
        return attributes.flag("pure");
    }

    /** The parameters that the script passes. */
    List<Parameter> passed() {
        return parameters.stream().filter(Parameter::isPassed).toList();
    }

    int required() {
        return (int)
                passed().stream().filter(parameter -> !parameter.isOptional()).count();
    }

    Optional<Parameter> window() {
        return parameters.stream()
                .filter(parameter -> parameter.role() == Role.WINDOW)
                .findFirst();
    }

    /** The arguments as a script writes them, with a question mark after each optional one. */
    String argumentText() {
        List<String> names = passed().stream()
                .map(parameter -> parameter.name() + (parameter.isOptional() ? "?" : ""))
                .toList();
        if (names.isEmpty()) {
            return window().map(Parameter::name).orElse("null");
        }
        return names.size() == 1 ? names.getFirst() : names.toString();
    }

    String onMissing() {
        return firstGiven(attributes.text("usage"), name() + " requires " + argumentText());
    }

    String onMismatch(Parameter parameter) {
        return firstGiven(
                parameter.attributes().text("error"),
                attributes.text("mismatch"),
                attributes.text("usage"),
                name() + ": " + parameter.name() + " must be a " + parameter.typeNames() + " (got {type})");
    }

    private static String firstGiven(String... messages) {
        return Arrays.stream(messages)
                .filter(message -> !message.isEmpty())
                .findFirst()
                .orElseThrow();
    }
}
