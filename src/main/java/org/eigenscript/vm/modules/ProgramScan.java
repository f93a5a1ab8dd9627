package org.eigenscript.vm.modules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.compiler.Needs;
import org.eigenscript.compiler.Unit;
import org.eigenscript.compiler.UnobservedFunctions;
import org.jspecify.annotations.Nullable;

/** The files that one scan has read, and which of them each names. */
final class ProgramScan {
    private record Mention(Unit by, String file, boolean isImport) {}

    private final List<Unit> units = new ArrayList<>();
    private final Map<String, Unit> files = new HashMap<>();
    private final List<Mention> mentions = new ArrayList<>();
    private int next;

    ProgramScan(Unit root) {
        units.add(root);
    }

    /** The next unit whose mentions have not been followed. */
    @Nullable
    Unit next() {
        return next < units.size() ? units.get(next++) : null;
    }

    void add(String file, Unit unit) {
        units.add(unit);
        files.put(file, unit);
    }

    void mention(Unit by, String file, boolean isImport) {
        mentions.add(new Mention(by, file, isImport));
    }

    /** For the scan of a whole program. */
    void markUnobserved(Needs needs) {
        Set<Unit> modules = new HashSet<>();
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Mention mention : mentions) {
                Unit named = files.get(mention.file());
                // What a module loads becomes a part of it.
                grew |= named != null && (mention.isImport() || modules.contains(mention.by())) && modules.add(named);
            }
        }
        UnobservedFunctions.mark(needs, units, modules);
    }
}
