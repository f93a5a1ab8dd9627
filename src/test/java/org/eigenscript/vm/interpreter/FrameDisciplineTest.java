package org.eigenscript.vm.interpreter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.junit.jupiter.api.Test;

/** Holds that frames are set up and torn down in one place each, and that the interpreter stays small enough to compile. */
class FrameDisciplineTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_JARS)
            .importPackages("org.eigenscript");

    private static Set<String> origins(Stream<? extends JavaAccess<?>> accesses) {
        return accesses.map(access -> access.getOriginOwner().getSimpleName() + "."
                        + access.getOrigin().getName())
                .collect(Collectors.toSet());
    }

    private static Set<String> callersOf(String method) {
        return origins(PRODUCT.get(CallFrame.class).getMethodCallsToSelf().stream()
                .filter(call -> call.getName().equals(method)));
    }

    @Test
    void onlyAPushAndTheRebuildingOfANativeFrameCallInit() {
        assertEquals(Set.of("Calls.pushFrame", "Materializer.build"), callersOf("init"));
    }

    @Test
    void everyTeardownIsTheOneRelease() {
        assertEquals(
                Set.of(
                        "Interpreter.leave",
                        "Unwinder.unwind",
                        "Unwinder.unwindToFinally",
                        "Unwinder.abandon",
                        "Unwinder.abandonToBoundary"),
                callersOf("release"));
        assertEquals(Set.of("CallFrame.release", "Unwinder.enter"), callersOf("dropRegisters"));
    }

    @Test
    void nothingElsePushesOrPops() {
        Stream<JavaFieldAccess> writes = PRODUCT.get(FrameStack.class).getField("top").getAccessesToSelf().stream()
                .filter(access -> access.getAccessType() == JavaFieldAccess.AccessType.SET);
        // A stack that moves takes its top along, and machine code reports where its own pushes and pops have left it.
        assertEquals(
                Set.of(
                        "FrameStack.<init>",
                        "FrameStack.reach",
                        "Calls.pushFrame",
                        "CallFrame.release",
                        "Materializer.materialize",
                        "Runner.run",
                        "Runner.callForHandler",
                        "Rotation.catchUp"),
                origins(writes));
    }

    @Test
    void onlyTheFrameCodeKnowsWhereTheFieldsLie() {
        Set<String> users = PRODUCT.get(CallFrame.Field.class).getField("offset").getAccessesToSelf().stream()
                .map(JavaAccess::getOriginOwner)
                .map(JavaClass::getSimpleName)
                .collect(Collectors.toSet());
        // The graph builder reads the function, as it reads a parameter, and the graph's text names that read.
        assertEquals(Set.of("Field", "FrameCode", "FrameBuilder", "GraphText"), users);
    }

    @Test
    void noMethodOfTheInterpreterIsTooLargeForHotSpot() throws IOException {
        for (Class<?> type : List.of(Interpreter.class, SlowPaths.class)) {
            try (InputStream in = type.getResourceAsStream(type.getSimpleName() + ".class")) {
                for (MethodModel method :
                        ClassFile.of().parse(in.readAllBytes()).methods()) {
                    int size = ((CodeAttribute) method.code().orElseThrow()).codeLength();
                    assertTrue(size <= 7000, () -> method.methodName() + " has " + size + " bytes");
                }
            }
        }
    }
}
