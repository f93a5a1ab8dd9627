package org.eigenscript.net;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import org.eigenscript.platform.Host;

/** Serves the regular files of one folder under a prefix, and nothing that lies outside it. */
final class StaticFiles {
    /** It ends with a slash. */
    private final String prefix;

    private final Path folder;

    StaticFiles(String prefix, Path folder) {
        this.prefix = prefix.endsWith("/") ? prefix : prefix + "/";
        this.folder = folder;
    }

    boolean covers(String path) {
        return path.startsWith(prefix);
    }

    /** Reads the disk, so it is not for the loop. */
    Response open(Host host, String path) {
        String name = Url.decode(path.substring(prefix.length()));
        if (name.startsWith("/") || name.indexOf(0) >= 0 || ("/" + name + "/").contains("/../")) {
            return Response.FORBIDDEN;
        }
        try {
            Path root = folder.toRealPath();
            Path file = host.resolve(host.scriptText(root) + "/" + name).toRealPath();
            if (!file.startsWith(root)) {
                return Response.FORBIDDEN;
            }
            if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                return Response.NOT_FOUND;
            }
            FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
            try {
                return new Response(HttpResponseStatus.OK, typeOf(name), "", channel, channel.size());
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        } catch (AccessDeniedException e) {
            return Response.FORBIDDEN;
        } catch (IOException e) {
            return Response.NOT_FOUND;
        }
    }

    private static String typeOf(String name) {
        return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "html", "htm" -> "text/html; charset=utf-8";
            case "css" -> "text/css; charset=utf-8";
            case "js", "mjs" -> "application/javascript; charset=utf-8";
            case "json" -> "application/json; charset=utf-8";
            case "png" -> "image/png";
            case "jpg", "jpeg" -> "image/jpeg";
            case "gif" -> "image/gif";
            case "webp" -> "image/webp";
            case "svg" -> "image/svg+xml";
            case "ico" -> "image/x-icon";
            case "wasm" -> "application/wasm";
            case "woff" -> "font/woff";
            case "woff2" -> "font/woff2";
            case "ttf" -> "font/ttf";
            default -> "application/octet-stream";
        };
    }
}
