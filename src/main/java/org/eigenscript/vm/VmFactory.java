package org.eigenscript.vm;

import org.eigenscript.platform.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a VM together from the loader, the interpreter, the diagnostics and a native tier. */
public final class VmFactory implements Parts {
    /** Makes a VM's native tier. */
    public interface TierFactory {
        NativeTier create(Vm vm);
    }

    private final @Nullable TierFactory tiers;

    private VmFactory(@Nullable TierFactory tiers) {
        this.tiers = tiers;
    }

    /** Without a factory of tiers, everything runs in the interpreter. */
    public static Vm create(
            Host host, Options options, Builtins builtins, List<String> scriptArguments, @Nullable TierFactory tiers) {
        return new Vm(host, options, builtins, scriptArguments, new VmFactory(tiers));
    }

    @Override
    public Modules modules(Vm vm) {
        return new Loader(vm);
    }

    @Override
    public @Nullable NativeTier tier(Vm vm) {
        return tiers == null ? null : tiers.create(vm);
    }

    @Override
    public Evaluator evaluator(VmThread thread) {
        return new Interpreter(thread);
    }

    @Override
    public Reports reports() {
        return new Diagnostics();
    }
}
