package org.eigenscript.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.invoke.MethodHandles;

/** Changes one of the product's classes before it is first used, so that the product needs no hooks for the gate. */
final class Patch {
    private Patch() {}

    /** The class is named through a neighbour in its package, since naming it would load the original. */
    static void apply(Class<?> neighbour, String name, ClassTransform transform) {
        try (InputStream original = neighbour.getResourceAsStream(name + ".class")) {
            ClassFile files = ClassFile.of();
            byte[] patched = files.transformClass(files.parse(original.readAllBytes()), transform);
            MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup()).defineClass(patched);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
