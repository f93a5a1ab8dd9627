package org.eigenscript;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Holds the shape of the code: which way imports point, and that VMs in one process share no state. */
class ArchitectureTest {
    /** From the top down. A package may use its own layer and those below. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("cli..", "repl..", "tools..", "api.."),
            List.of("builtins..", "audio..", "gfx..", "net..", "store..", "sql..", "tape..", "sandbox..", "plot.."),
            List.of("jit"),
            List.of("jit.handlers"),
            List.of("jit.routines", "jit.emulation", "jit.backend.*"),
            List.of("jit.lower"),
            List.of("jit.backend"),
            List.of("jit.lir"),
            List.of("jit.opt", "jit.translate"),
            List.of("jit.ir"),
            List.of("tasks"),
            List.of("vm.hosting"),
            List.of("vm.diagnostics"),
            List.of("vm.modules", "vm.interpreter"),
            List.of("vm.runtime"),
            List.of("vm.frames", "vm.ops"),
            List.of("vm.library"),
            List.of("vm.errors"),
            List.of("observer"),
            List.of("compiler"),
            List.of("bytecode"),
            List.of("heap.gc"),
            List.of("heap"),
            List.of("heap.alloc"),
            List.of("heap.values"),
            List.of("heap.memory"),
            List.of("syntax"),
            List.of("syntax.tree"),
            List.of("platform.."));

    /** A folder's listing should explain it. */
    private static final int MAX_FILES = 25;

    private static final String PROCESSOR = "org.eigenscript.processor..";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_JARS)
            .importPackages("org.eigenscript");

    private static String[] packagesOf(List<List<String>> layers) {
        return layers.stream()
                .flatMap(List::stream)
                .map(name -> "org.eigenscript." + name)
                .toArray(String[]::new);
    }

    @Test
    void importsPointDown() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packagesOf(LAYERS.subList(layer, layer + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packagesOf(LAYERS.subList(0, layer)))
                    .allowEmptyShould(true)
                    .check(PRODUCT);
        }
    }

    @Test
    void noPackagesImportEachOther() {
        slices().matching("org.eigenscript.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void aBuiltinSeesItsCallerAndNotTheThread() {
        noClasses()
                .that()
                .resideInAPackage("org.eigenscript.builtins..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("org.eigenscript.vm..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages("..vm.library", "..vm.ops", "..vm.errors")))
                .check(PRODUCT);
    }

    @Test
    void noPackageIsCrowded() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            Map<Path, Long> sizes = new HashMap<>(files.filter(Files::isRegularFile)
                    .filter(file -> !file.endsWith("package-info.java"))
                    .collect(Collectors.groupingBy(Path::getParent, Collectors.counting())));
            sizes.values().removeIf(size -> size <= MAX_FILES);
            assertEquals(Map.of(), sizes);
        }
    }

    @Test
    void everyPackageHasALayer() {
        classes()
                .that()
                .resideOutsideOfPackage(PROCESSOR)
                .should()
                .resideInAnyPackage(packagesOf(LAYERS))
                .check(PRODUCT);
    }

    @Test
    void nothingNeedsTheProcessorAtRunTime() {
        noClasses()
                .that()
                .resideOutsideOfPackage(PROCESSOR)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(PROCESSOR)
                .check(PRODUCT);
    }

    @Test
    void staticFieldsAreFinal() {
        fields().that().areStatic().should().beFinal().check(PRODUCT);
    }

    @Test
    void noStaticFieldHoldsACounterOrAThreadLocal() {
        DescribedPredicate<JavaClass> mutableHolder = JavaClass.Predicates.resideInAPackage(
                        "java.util.concurrent.atomic")
                .or(JavaClass.Predicates.assignableTo(ThreadLocal.class));
        fields().that().areStatic().should().notHaveRawType(mutableHolder).check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        for (JavaClass type : PRODUCT) {
            assertTrue(type.getPackage().isAnnotatedWith(NullMarked.class), type.getPackageName());
        }
    }
}
