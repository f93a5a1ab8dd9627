package org.eigenscript.cli;

import java.io.File;
import jdk.internal.misc.VM;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.CacheFolder;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Language;
import org.eigenscript.vm.modules.CodeCache;
import org.eigenscript.vm.runtime.Options;
import org.jspecify.annotations.Nullable;

/** Finds the user's cache of compiled code. Only the command has one: an application that embeds a VM writes no files. */
final class UserCache {
    /** The property that names a build whose classes are in no jar. */
    static final String BUILD = "eigenscript.build";

    private UserCache() {}

    /** Null if it is switched off, if the user has no home, or if nothing tells this build from another. */
    static @Nullable CodeCache of(Host host) {
        String home = home(host);
        String build = build();
        if (home == null
                || Options.isOn(host, "EIGS_CACHE_OFF")
                || build == null
                || !Object.class.getModule().isExported("jdk.internal.misc", UserCache.class.getModule())) {
            return null;
        }
        CacheFolder folder =
                new CacheFolder(Bytes.toPlatform(home) + "/eigenscript/code", VM.geteuid(), CacheFolder.DEFAULT_BYTES);
        return new CodeCache(folder, build);
    }

    /** The folder for the copies of standard modules that an editor opens, or null if the user has no home. */
    static @Nullable String sources(Host host) {
        String home = home(host);
        return home == null ? null : home + "/eigenscript/sources";
    }

    /** A jar is known by its size and date, as the JVM's own cache knows it. A home may be shared by machines of other kinds. */
    private static @Nullable String build() {
        File jar = new File(System.getProperty("java.class.path", ""));
        return jar.isFile()
                ? Language.VERSION + " " + jar.length() + " " + jar.lastModified() + " " + System.getProperty("os.arch")
                : System.getProperty(BUILD);
    }

    private static @Nullable String home(Host host) {
        String caches = host.env("XDG_CACHE_HOME");
        if (caches != null && caches.startsWith("/")) {
            return caches;
        }
        String home = host.env("HOME");
        return home != null && home.startsWith("/") ? home + "/.cache" : null;
    }
}
