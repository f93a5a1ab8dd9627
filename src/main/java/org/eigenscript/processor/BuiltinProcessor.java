package org.eigenscript.processor;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * Turns the declarations of builtins into their registry, their argument checks and their reference page. It knows the
 * annotations by name only, so it compiles alone.
 */
@SupportedAnnotationTypes("org.eigenscript.vm.library.Builtin")
public final class BuiltinProcessor extends AbstractProcessor {
    static final String GENERATED =
            "@javax.annotation.processing.Generated(\"" + BuiltinProcessor.class.getName() + "\")";

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement annotation : annotations) {
            Set<? extends Element> methods = round.getElementsAnnotatedWith(annotation);
            Set<String> names = new HashSet<>();
            List<Topic> topics = methods.stream()
                    .map(Element::getEnclosingElement)
                    .distinct()
                    .map(type -> topic(Objects.requireNonNull(type), methods, names))
                    .sorted(Comparator.comparing(Topic::title))
                    .toList();
            try {
                write(topics);
            } catch (IOException | IllegalArgumentException e) {
                processingEnv.getMessager().printError("cannot generate the builtins: " + e.getMessage());
            }
        }
        return false;
    }

    private Topic topic(Element type, Set<? extends Element> annotated, Set<String> names) {
        Elements elements = processingEnv.getElementUtils();
        List<Declaration> builtins = new ArrayList<>();
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (annotated.contains(method)) {
                try {
                    Declaration builtin = Declaration.of(elements, method);
                    if (!names.add(builtin.name())) {
                        throw new IllegalArgumentException(builtin.name() + " is declared twice");
                    }
                    builtins.add(builtin);
                } catch (IllegalArgumentException e) {
                    processingEnv.getMessager().printError(e.getMessage(), method);
                }
            }
        }
        return new Topic(
                elements.getPackageOf(type).getQualifiedName().toString(),
                type.getSimpleName().toString(),
                Objects.toString(elements.getDocComment(type), ""),
                builtins);
    }

    private void write(List<Topic> topics) throws IOException {
        Set<String> titles = new HashSet<>();
        for (Topic topic : topics) {
            // The order goes by title alone, so that it does not depend on packages.
            if (!titles.add(topic.title())) {
                throw new IllegalArgumentException("two classes have the heading " + topic.title());
            }
            writeClass(
                    topic.packageName() + "." + topic.callsName(),
                    CallsWriter.source(processingEnv.getElementUtils(), topic));
        }
        writeClass(TableWriter.CLASS, TableWriter.source(topics));
        writeClass(FactsWriter.NAMES_CLASS, FactsWriter.names(topics));
        writeClass(FactsWriter.FACTS_CLASS, FactsWriter.facts(topics));
        writeClass(FactsWriter.PACKAGES_CLASS, FactsWriter.packages(topics));
        writeResource("builtins.md", DocsWriter.page(topics));
        writeResource("builtins.tsv", IndexWriter.index(topics));
    }

    private void writeResource(String name, String text) throws IOException {
        try (OutputStream out = processingEnv
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, "org.eigenscript.builtins", name)
                .openOutputStream()) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    private void writeClass(String name, String source) throws IOException {
        try (Writer out = processingEnv.getFiler().createSourceFile(name).openWriter()) {
            out.write(source);
        }
    }
}
