package org.eigenscript.net.messages;

import java.io.IOException;
import java.net.URLConnection;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/** Serves the regular files of one folder under a prefix: none that is hidden, and nothing that lies outside it. */
public final class StaticFiles {
    /** What a name leads to. There is a file only if the status is 200. */
    public record Found(int status, @Nullable Path file) {}

    private static final Found FORBIDDEN = new Found(403, null);
    private static final Found MISSING = new Found(404, null);

    /** It ends with a slash. */
    private final String prefix;

    private final Path folder;

    public StaticFiles(String prefix, Path folder) {
        this.prefix = Url.normalPath(prefix.endsWith("/") ? prefix : prefix + "/");
        this.folder = folder;
    }

    /** The path is {@linkplain Url#normalPath normal}. */
    public boolean covers(String path) {
        return path.startsWith(prefix);
    }

    /** Reads the disk, so it is not for the loop. */
    public Response open(Host host, String path) {
        String name = Url.decode(path.substring(prefix.length()));
        Found found = find(host, folder, name);
        if (found.file == null) {
            return found.status == FORBIDDEN.status ? Response.FORBIDDEN : Response.NOT_FOUND;
        }
        try {
            return open(found.file).with("Content-Type", typeOf(name));
        } catch (IOException gone) {
            return Response.NOT_FOUND;
        }
    }

    /** Each file has one name that finds it, links aside, so that a check of a request's path cannot be got round. */
    public static Found find(Host host, Path folder, String name) {
        if (name.startsWith("/") || name.indexOf(0) >= 0 || ("/" + name + "/").contains("/../")) {
            return FORBIDDEN;
        }
        if (isHidden(name) || name.contains("//") || name.endsWith("/")) {
            return MISSING;
        }
        try {
            Path root = folder.toRealPath();
            Path file = host.resolve(host.scriptText(root) + "/" + name).toRealPath();
            if (!file.startsWith(root)) {
                return FORBIDDEN;
            }
            if (isHidden(root.relativize(file).toString()) || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                return MISSING;
            }
            return Files.isReadable(file) ? new Found(200, file) : FORBIDDEN;
        } catch (AccessDeniedException e) {
            return FORBIDDEN;
        } catch (IOException e) {
            return MISSING;
        }
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || name.contains("/.");
    }

    /** A response with no type, for a file that {@link #find} gave. */
    public static Response open(Path file) throws IOException {
        BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
        long modified = facts.lastModifiedTime().toMillis();
        List<Header> headers = List.of(
                new Header("ETag", "\"" + Long.toHexString(modified) + "-" + Long.toHexString(facts.size()) + "\""),
                new Header("Last-Modified", Conditions.date(modified)),
                new Header("Accept-Ranges", "bytes"));
        return new Response(
                200,
                headers,
                "",
                FileChannel.open(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS),
                0,
                facts.size());
    }

    /** The JDK knows most types. Those here are the ones that it lacks, or names in a way that browsers do not take. */
    public static String typeOf(String name) {
        String extension = name.substring(Math.max(name.lastIndexOf('.'), 0)).toLowerCase(Locale.ROOT);
        String type = switch (extension) {
            case ".mjs" -> "text/javascript";
            case ".map" -> "application/json";
            case ".webmanifest" -> "application/manifest+json";
            case ".ico" -> "image/x-icon";
            case ".avif" -> "image/avif";
            case ".woff", ".woff2", ".ttf", ".otf" -> "font/" + extension.substring(1);
            case ".ics" -> "text/calendar";
            case ".vtt" -> "text/vtt";
            case ".yaml", ".yml" -> "application/yaml";
            case ".eigs" -> "text/plain";
            default ->
                Objects.requireNonNullElse(
                        URLConnection.guessContentTypeFromName(extension), "application/octet-stream");
        };
        return type.startsWith("text/") || type.endsWith("json") ? type + "; charset=utf-8" : type;
    }
}
