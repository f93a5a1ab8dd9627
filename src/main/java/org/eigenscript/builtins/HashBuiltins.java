package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.READS;
import static org.eigenscript.vm.Param.Type.STRING;

import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.ObjIntConsumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Memory;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Strings;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Builtin.TapeRole;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Param;

/** Each gives its digest in lower-case hexadecimal. */
final class HashBuiltins {
    private static final String SHA_256 = "SHA-256";
    private static final String MD5 = "MD5";
    private static final int PIECE_BYTES = 1 << 16;
    private static final String HMAC_TYPES = "hmac_sha256: key and message must be strings";

    private HashBuiltins() {}

    @Builtin(
            name = "sha256",
            doc = "The SHA-256 of `text`.",
            effect = READS,
            pure = true,
            usage = "sha256 requires a string")
    static String sha256(Heap heap, @Param(STRING) long text) {
        return ofText(heap, SHA_256, text);
    }

    @Builtin(name = "md5", doc = "The MD5 of `text`.", effect = READS, pure = true, usage = "md5 requires a string")
    static String md5(Heap heap, @Param(STRING) long text) {
        return ofText(heap, MD5, text);
    }

    @Builtin(
            name = "sha256_file",
            tape = TapeRole.EXTRA,
            doc = "The SHA-256 of a file. One that cannot be read raises `io`.",
            effect = READS,
            usage = "sha256_file requires a string path")
    static String sha256File(Caller caller, String path) {
        return ofFile(caller, "sha256_file", SHA_256, path);
    }

    @Builtin(
            name = "md5_file",
            tape = TapeRole.EXTRA,
            doc = "The MD5 of a file. One that cannot be read raises `io`.",
            effect = READS,
            usage = "md5_file requires a string path")
    static String md5File(Caller caller, String path) {
        return ofFile(caller, "md5_file", MD5, path);
    }

    private static String ofText(Heap heap, String algorithm, long text) {
        MessageDigest digest = digest(algorithm);
        feed(heap, text, (piece, count) -> digest.update(piece, 0, count));
        return HexFormat.of().formatHex(digest.digest());
    }

    private static void feed(Heap heap, long text, ObjIntConsumer<byte[]> sink) {
        int length = Strings.length(text);
        byte[] piece = new byte[Math.min(length, PIECE_BYTES)];
        for (int at = 0, count; at < length; at += count) {
            heap.checkStopAndYield();
            count = Math.min(piece.length, length - at);
            Memory.read(Strings.data(text) + at, piece, 0, count);
            sink.accept(piece, count);
        }
    }

    private static String ofFile(Caller caller, String builtin, String algorithm, String path) {
        try {
            return Blocking.call(caller, host -> {
                MessageDigest digest = digest(algorithm);
                byte[] piece = new byte[PIECE_BYTES];
                try (InputStream in = host.openInput(path)) {
                    for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                        digest.update(piece, 0, count);
                    }
                }
                return HexFormat.of().formatHex(digest.digest());
            });
        } catch (IOException unreadable) {
            throw ScriptError.io(builtin + ": cannot open '" + path + "'");
        }
    }

    @Builtin(
            name = "hmac_sha256",
            doc = "The HMAC of `message` under `key`, with SHA-256.",
            effect = READS,
            pure = true,
            usage = "hmac_sha256 requires [key, message]")
    static String hmac(
            Heap heap,
            @Param(value = STRING, error = HMAC_TYPES) long key,
            @Param(value = STRING, error = HMAC_TYPES) long message) {
        // The JDK refuses an empty key. HMAC pads keys with zeros, so a single zero is the same key.
        byte[] secret = Strings.length(key) == 0 ? new byte[1] : Strings.bytes(key);
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
            feed(heap, message, (piece, count) -> mac.update(piece, 0, count));
            return HexFormat.of().formatHex(mac.doFinal());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has HmacSHA256", e);
        }
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("the JDK has " + algorithm, e);
        }
    }
}
