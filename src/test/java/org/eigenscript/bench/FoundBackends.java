package org.eigenscript.bench;

import java.lang.classfile.ClassTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.util.ServiceLoader;
import org.eigenscript.jit.Jit;
import org.eigenscript.jit.backend.Backend;

/** Makes all VMs share one search for back ends, since a search allocates in proportion to the length of the jar's path. */
public final class FoundBackends {
    private static final ServiceLoader<Backend> FOUND = ServiceLoader.load(Backend.class);

    private FoundBackends() {}

    /** Must come before the first VM is made. */
    static void install() {
        ClassDesc self = ClassDesc.of(FoundBackends.class.getName());
        Patch.apply(Jit.class, "Targets", ClassTransform.transformingMethodBodies((code, element) -> {
            if (element instanceof InvokeInstruction call
                    && call.owner().asInternalName().equals("java/util/ServiceLoader")
                    && call.name().equalsString("load")) {
                code.invokestatic(self, "load", call.typeSymbol());
            } else {
                code.with(element);
            }
        }));
    }

    /** Stands in for {@link ServiceLoader#load(Class, ClassLoader)}. */
    public static ServiceLoader<Backend> load(Class<?> service, ClassLoader loader) {
        return FOUND;
    }
}
