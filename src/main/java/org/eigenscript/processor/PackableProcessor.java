package org.eigenscript.processor;

import java.io.IOException;
import java.io.Writer;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Generates the writer and the reader of a class's fields. Reflection would cost every start some milliseconds. */
@SupportedAnnotationTypes("org.eigenscript.bytecode.Packable")
public final class PackableProcessor extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement annotation : annotations) {
            round.getElementsAnnotatedWith(annotation).forEach(this::generate);
        }
        return false;
    }

    private void generate(Element type) {
        StringBuilder writes = new StringBuilder();
        StringBuilder reads = new StringBuilder();
        for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
            if (field.getModifiers().contains(Modifier.STATIC)
                    || field.getModifiers().contains(Modifier.TRANSIENT)) {
                continue;
            }
            // Any other type fails to compile as a set of strings.
            String form = switch (field.asType().getKind()) {
                case BOOLEAN -> "flag";
                case INT -> "number";
                default -> "strings";
            };
            writes.append("        out.%s(from.%s);\n".formatted(form, field));
            reads.append(
                    form.equals("strings")
                            ? "        in.strings(into.%s);\n".formatted(field)
                            : "        into.%s = in.%s();\n".formatted(field, form));
        }
        Element owner = processingEnv.getElementUtils().getPackageOf(type);
        try (Writer out = processingEnv
                .getFiler()
                .createSourceFile(owner + ".Packed" + type.getSimpleName(), type)
                .openWriter()) {
            out.write(source(owner, type.getSimpleName(), writes, reads));
        } catch (IOException e) {
            processingEnv.getMessager().printError("cannot generate its packer: " + e.getMessage(), type);
        }
    }

    private static String source(Element owner, CharSequence name, CharSequence writes, CharSequence reads) {
        return """
            package %1$s;

            import org.eigenscript.bytecode.Packed;

            @javax.annotation.processing.Generated("%5$s")
            final class Packed%2$s {
                private Packed%2$s() {}

                static void write(Packed.Writer out, %2$s from) {
            %3$s    }

                /** Fills one that is new. */
                static void read(Packed.Reader in, %2$s into) {
            %4$s    }
            }
            """.formatted(owner, name, writes, reads, PackableProcessor.class.getName());
    }
}
