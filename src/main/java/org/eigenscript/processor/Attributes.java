package org.eigenscript.processor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;

/** The values of one annotation, defaults included, read by name because the annotation is not compiled yet. */
record Attributes(Map<String, Object> values) {
    static Optional<Attributes> of(Elements elements, Element element, String annotation) {
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            if (mirror.getAnnotationType().toString().equals("org.eigenscript.vm.library." + annotation)) {
                Map<String, Object> values = new HashMap<>();
                elements.getElementValuesWithDefaults(mirror)
                        .forEach((key, value) -> values.put(key.getSimpleName().toString(), value.getValue()));
                return Optional.of(new Attributes(values));
            }
        }
        return Optional.empty();
    }

    /** A string, a number or the name of an enum constant. */
    String text(String name) {
        return Objects.toString(values.get(name), "");
    }

    boolean flag(String name) {
        return Boolean.parseBoolean(text(name));
    }

    List<String> texts(String name) {
        return values.get(name) instanceof List<?> items
                ? items.stream()
                        .map(item -> ((AnnotationValue) item).getValue().toString())
                        .toList()
                : List.of();
    }
}
