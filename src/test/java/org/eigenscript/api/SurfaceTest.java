package org.eigenscript.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What is public here can never be taken back, so nothing may become so by accident. */
class SurfaceTest {
    private final List<JavaClass> published = new ClassFileImporter()
            .importPackages(getClass().getPackageName()).stream()
                    .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                    .toList();

    @Test
    void theseAreThePublicTypes() {
        assertEquals(
                Set.of(
                        "EigenScript",
                        "Builder",
                        "ScriptFunction",
                        "HostFunction",
                        "EigenScriptException",
                        "Kind",
                        "Frame",
                        "EigenScriptEngineFactory"),
                published.stream().map(JavaClass::getSimpleName).collect(Collectors.toSet()));
    }

    @Test
    void theirSignaturesNameNoOtherTypeOfOurs() {
        for (JavaClass type : published) {
            for (JavaMember member : type.getMembers()) {
                if (member.getModifiers().contains(JavaModifier.PUBLIC)) {
                    for (JavaClass named : member.getAllInvolvedRawTypes()) {
                        assertTrue(
                                !named.getPackageName().startsWith("org.eigenscript") || published.contains(named),
                                member + " exposes " + named);
                    }
                }
            }
        }
    }
}
