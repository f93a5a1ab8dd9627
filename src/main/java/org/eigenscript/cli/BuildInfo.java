package org.eigenscript.cli;

import java.util.Objects;
import org.eigenscript.jit.Targets;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.syntax.Language;

/** The text of {@code --build-info}: a line of the form {@code name: value} for each fact. */
final class BuildInfo {
    private BuildInfo() {}

    static String text() {
        String target = Targets.all().stream()
                .filter(Targets::isHost)
                .map(Backend::name)
                .findFirst()
                .orElse("none");
        // The jar's manifest has the release, so classes outside a jar have none.
        String release = Objects.requireNonNullElse(BuildInfo.class.getPackage().getImplementationVersion(), "unknown");
        return "version: " + Language.VERSION
                + "\nrelease: " + release
                + "\nextensions: db gfx http net"
                + "\njit: " + target
                + "\nplatform: " + System.getProperty("os.name") + " " + System.getProperty("os.arch")
                + "\njava: " + Runtime.version() + "\n";
    }
}
