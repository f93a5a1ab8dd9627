package org.eigenscript.tools.packages;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.eigenscript.platform.json.JsonQuoting;
import org.eigenscript.tools.project.ProjectJson;
import org.eigenscript.tools.project.ToolFailure;
import org.jspecify.annotations.Nullable;

/**
 * A package as a manifest asks for it. Manifests are other people's text, so {@link #of} checks every part before it can reach
 * git or a path.
 *
 * @param tag a tag, a branch or a commit; null for the repository's default branch
 */
record Dependency(String name, String git, @Nullable String tag) {
    private static final String PART = "[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}";
    private static final Pattern NAME = Pattern.compile(PART + "/" + PART);

    /** Not an option, and not {@code helper::address}, which names a program to run. */
    private static final Pattern ADDRESS = Pattern.compile("(?!-|[\\w+.-]*::)[^\\x00-\\x1f\\x7f]+");

    /** Neither an option, nor a pattern or a pair of refs. */
    private static final Pattern TAG = Pattern.compile("(?![-+])[^\\x00-\\x20\\x7f:*?\\[\\\\^~]+");

    /** A URL with a host, or {@code host:path}. */
    private static final Pattern REMOTE = Pattern.compile("(?!file:)[^/]+:.*");

    static Dependency of(String name, String git, @Nullable String tag) throws ToolFailure {
        if (!NAME.matcher(name).matches()) {
            throw new ToolFailure(
                    quote(name) + " is not a package's name. That is <owner>/<name>, such as alice/tensor;"
                            + " each part has up to 100 letters, digits, '_', '-' and '.', and starts with neither of the last two");
        }
        if (!ADDRESS.matcher(git).matches()) {
            throw new ToolFailure(name + ": " + quote(git) + " is not the address of a git repository");
        }
        if (tag != null && !TAG.matcher(tag).matches()) {
            throw new ToolFailure(name + ": " + quote(tag) + " is not a tag, a branch or a commit");
        }
        return new Dependency(name, git, tag);
    }

    /** From an entry of a manifest or of a lockfile. */
    static Dependency of(Map.Entry<?, ?> entry) throws ToolFailure {
        String name = (String) entry.getKey();
        String git = field(entry, "git");
        if (git == null) {
            throw new ToolFailure(quote(name) + " needs an object with the address of its repository under \"git\"");
        }
        return of(name, git, field(entry, "tag"));
    }

    /** Null if it is missing, null or empty. */
    static @Nullable String field(Map.Entry<?, ?> entry, String key) throws ToolFailure {
        Object value = entry.getValue() instanceof Map<?, ?> fields ? fields.get(key) : null;
        if (value == null || ProjectJson.isNull(value)) {
            return null;
        }
        if (!(value instanceof String text)) {
            throw new ToolFailure("the \"" + key + "\" of " + quote((String) entry.getKey()) + " must be a string");
        }
        return text.isEmpty() ? null : text;
    }

    static String quote(String text) {
        return JsonQuoting.USUAL.quote(text);
    }

    /** The name of its folder, and the one that {@code import} takes. */
    String leaf() {
        return name.substring(name.indexOf('/') + 1);
    }

    /** Equal for two packages that some file system would put in one folder. */
    String place() {
        return leaf().toLowerCase(Locale.ROOT);
    }

    boolean isRemote() {
        return REMOTE.matcher(git).matches();
    }

    String describe() {
        return git + " @ " + Objects.requireNonNullElse(tag, "the default branch");
    }

    /** Its members in JSON, without the braces. */
    String fields() {
        return "\"git\": " + quote(git) + (tag == null ? "" : ", \"tag\": " + quote(tag));
    }
}
