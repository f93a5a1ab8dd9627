package org.eigenscript.api;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eigenscript.testing.Released;
import org.junit.jupiter.api.Test;

/** What is public here can never be taken back, so nothing may become so by accident. */
class SurfaceTest {
    private final List<JavaClass> published = new ClassFileImporter()
            .importPackages(getClass().getPackageName()).stream()
                    .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                    .toList();

    @Test
    void theTypesAndTheirMembersAreThoseReleased() throws IOException {
        List<String> offered = new ArrayList<>();
        for (JavaClass type : published) {
            Class<?> reflected = type.reflect();
            offered.add(reflected.toGenericString());
            Stream.concat(Stream.ofNullable(reflected.getSuperclass()), Stream.of(reflected.getInterfaces()))
                    .filter(parent -> parent != Object.class)
                    .forEach(parent -> offered.add(reflected.getName() + " is a " + parent.getName()));
            Stream.<Executable>concat(Stream.of(reflected.getConstructors()), Stream.of(reflected.getMethods()))
                    .filter(member -> member.getDeclaringClass() == reflected)
                    .forEach(member -> offered.add(member.toGenericString()));
            Stream.of(reflected.getFields()).forEach(field -> offered.add(field.toGenericString()));
        }
        offered.replaceAll(
                line -> line.replace(getClass().getPackageName() + ".", "").replace("java.lang.", ""));
        Released.assertOffers("java", offered);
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
