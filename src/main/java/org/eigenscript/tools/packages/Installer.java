package org.eigenscript.tools.packages;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.project.ToolFailure;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** Brings {@code eigs_modules} and the lockfile into line with a manifest. */
final class Installer {
    /** What has become of one package. Either may be null, for one that is new or gone. */
    record Change(@Nullable Pin before, @Nullable Pin after) {}

    private final Host host;
    private final Transaction transaction;
    private final Map<String, Pin> locked;

    Installer(Host host, Transaction transaction) throws IOException {
        this.host = host;
        this.transaction = transaction;
        locked = Lockfile.in(host.resolve("."));
    }

    static Checkout installed(Host host, Dependency dependency) {
        return new Checkout(host, host.resolve(ModuleFinder.PACKAGES).resolve(dependency.leaf()));
    }

    /** Commits the transaction. The packages whose names pass the test are resolved anew, whatever the lockfile says. */
    List<Change> run(Manifest manifest, Predicate<String> isRenewed) throws IOException {
        Map<String, Pin> pins = new LinkedHashMap<>();
        List<Change> changes = new ArrayList<>();
        Requirements requirements = new Requirements(manifest);
        for (Dependency next = requirements.next(); next != null; next = requirements.next()) {
            Pin before = locked.get(next.name());
            boolean stays = before != null && before.dependency().equals(next) && !isRenewed.test(next.name());
            Pin after = provide(next, stays ? before : null, requirements);
            pins.put(next.name(), after);
            changes.add(new Change(before, after));
        }
        for (Pin old : locked.values()) {
            Dependency gone = old.dependency();
            if (!pins.containsKey(gone.name())) {
                changes.add(new Change(old, null));
                if (pins.values().stream()
                        .noneMatch(pin -> pin.dependency().leaf().equals(gone.leaf()))) {
                    drop(gone);
                }
            }
        }
        if (!pins.equals(locked)) {
            transaction.write(Lockfile.FILE, Lockfile.text(pins.values()));
        }
        transaction.commit();
        return changes;
    }

    private Pin provide(Dependency dependency, @Nullable Pin pin, Requirements requirements) throws IOException {
        Checkout present = installed(host, dependency);
        if (pin != null && present.holds(pin.tree())) {
            requirements.follow(dependency, present);
            return pin;
        }
        Checkout arriving = transaction.arriving(dependency);
        Pin fetched = arriving.fetch(dependency, pin == null ? null : pin.commit());
        if (pin != null && !pin.equals(fetched)) {
            throw new ToolFailure("the files of " + dependency.name() + " at " + pin.shortCommit()
                    + " are not those that " + Lockfile.FILE + " records");
        }
        drop(dependency);
        requirements.follow(dependency, arriving);
        return fetched;
    }

    private void drop(Dependency dependency) throws IOException {
        Checkout present = installed(host, dependency);
        if (present.exists()) {
            Pin pin = locked.get(dependency.name());
            transaction.drop(dependency, !present.isUntouched(pin));
        }
    }
}
