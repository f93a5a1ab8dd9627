package org.eigenscript.tools.packages;

import java.util.Map;
import java.util.regex.Pattern;
import org.eigenscript.tools.project.ToolFailure;

/** An entry of the lockfile: the commit that a dependency came to, and git's hash of that commit's files. */
record Pin(Dependency dependency, String commit, String tree) {
    static final Pattern HASH = Pattern.compile("[0-9a-f]{40}");
    private static final int SHORT_DIGITS = 8;

    static Pin of(Map.Entry<?, ?> entry) throws ToolFailure {
        return new Pin(Dependency.of(entry), hash(entry, "commit"), hash(entry, "tree"));
    }

    private static String hash(Map.Entry<?, ?> entry, String key) throws ToolFailure {
        String hash = Dependency.field(entry, key);
        if (hash == null || !HASH.matcher(hash).matches()) {
            throw new ToolFailure("the \"" + key + "\" of " + entry.getKey() + " must be 40 hexadecimal digits");
        }
        return hash;
    }

    String shortCommit() {
        return commit.substring(0, SHORT_DIGITS);
    }

    String json() {
        return "{" + dependency.fields() + ", \"commit\": \"" + commit + "\", \"tree\": \"" + tree + "\"}";
    }
}
