package org.eigenscript.bench;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.concurrent.atomic.AtomicLong;

/** Loads the product afresh, changed so that it counts the Java bytecodes that it executes, initialisers included. */
public final class CountingLoader extends ClassLoader {
    private static final AtomicLong EXECUTED = new AtomicLong();

    private final ClassFile files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
            ClassHierarchyResolver.ofResourceParsing(CountingLoader.class.getClassLoader())
                    .cached()));

    /** It starts the count again. */
    CountingLoader() {
        super(CountingLoader.class.getClassLoader());
        EXECUTED.set(0);
    }

    public static void count(int bytecodes) {
        EXECUTED.addAndGet(bytecodes);
    }

    long executed() {
        return EXECUTED.get();
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("org.eigenscript.") || name.equals(CountingLoader.class.getName())) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] counting = files.transformClass(
                    files.parse(in.readAllBytes()),
                    ClassTransform.transformingMethodBodies(CodeTransform.ofStateful(Runs::new)));
            return defineClass(name, counting, 0, counting.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** Counts each straight run of instructions as it ends. */
    private static final class Runs implements CodeTransform {
        private int length;

        @Override
        public void accept(CodeBuilder code, CodeElement element) {
            boolean ends = element instanceof LabelTarget;
            if (element instanceof Instruction instruction) {
                length++;
                ends = switch (instruction.opcode().kind()) {
                    case BRANCH, LOOKUP_SWITCH, TABLE_SWITCH, RETURN, THROW_EXCEPTION -> true;
                    default -> false;
                };
            }
            if (ends && length > 0) {
                code.loadConstant(length)
                        .invokestatic(
                                ClassDesc.of(CountingLoader.class.getName()),
                                "count",
                                MethodTypeDesc.ofDescriptor("(I)V"));
                length = 0;
            }
            code.with(element);
        }
    }
}
