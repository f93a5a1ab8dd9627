package org.eigenscript.builtins.bytes;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.STRING;

import java.util.Base64;
import java.util.HexFormat;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.ops.TextBuffer;

/** What the module {@code codec} is built on. */
final class CodecBuiltins {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private CodecBuiltins() {}

    @Builtin(
            name = "_codec_to_base64",
            doc = "The Base64 of a string, or of a list or buffer of bytes.",
            effect = READS,
            pure = true)
    static long toBase64(Heap heap, long data, double isForUrl) {
        if (!Value.isString(data) && !Value.isList(data) && !Value.isBuffer(data)) {
            throw ScriptError.type(
                    "base64_encode: data must be a string, a list or a buffer (got " + Value.typeName(data) + ")");
        }
        Base64.Encoder encoder = isForUrl != 0 ? Base64.getUrlEncoder().withoutPadding() : Base64.getEncoder();
        try {
            byte[] bytes = Value.isString(data) ? Strings.bytes(data) : Numbers.bytes(heap, data);
            return Numbers.stringOfBytes(heap, encoder.encode(bytes));
        } catch (OutOfMemoryError tooLong) {
            throw ScriptError.limit("base64_encode: not enough memory");
        }
    }

    @Builtin(name = "_codec_from_base64", doc = "The bytes of Base64 in either alphabet.", effect = READS, pure = true)
    static long fromBase64(
            Heap heap, @Param(value = STRING, error = "base64_decode: text must be a string (got {type})") long text) {
        TextBuffer plain = new TextBuffer(heap);
        for (int i = 0, end = Strings.length(text); i < end; i++) {
            heap.checkStop(i);
            int code = Strings.byteAt(text, i);
            if (code != ' ' && code != '\t' && code != '\r' && code != '\n') {
                plain.addByte(code == '-' ? '+' : code == '_' ? '/' : code);
            }
        }
        try {
            return Numbers.stringOfBytes(heap, Base64.getDecoder().decode(plain.text()));
        } catch (IllegalArgumentException malformed) {
            throw ScriptError.value("base64_decode: the text is not Base64, or is cut short");
        } catch (OutOfMemoryError tooLong) {
            throw ScriptError.limit("base64_decode: not enough memory");
        }
    }

    @Builtin(
            name = "_codec_to_percent",
            doc = "Text with all but the unreserved bytes of RFC 3986 escaped.",
            effect = READS,
            pure = true)
    static long toPercent(Heap heap, @Param(STRING) long text) {
        TextBuffer escaped = new TextBuffer(heap);
        for (int i = 0, end = Strings.length(text); i < end; i++) {
            heap.checkStop(i);
            int code = Strings.byteAt(text, i);
            if ((code < Byte.MAX_VALUE && Character.isLetterOrDigit(code)) || "-._~".indexOf(code) >= 0) {
                escaped.addByte(code);
            } else {
                escaped.addByte('%');
                escaped.addByte(HEX.toHighHexDigit(code));
                escaped.addByte(HEX.toLowHexDigit(code));
            }
        }
        return escaped.string();
    }

    @Builtin(
            name = "_codec_from_percent",
            doc = "The reverse. A `%` without two hex digits stays.",
            effect = READS,
            pure = true)
    static long fromPercent(
            Heap heap, @Param(value = STRING, error = "url_decode: text must be a string (got {type})") long text) {
        TextBuffer plain = new TextBuffer(heap);
        for (int i = 0, end = Strings.length(text); i < end; i++) {
            heap.checkStop(plain.length());
            int code = Strings.byteAt(text, i);
            if (code == '%'
                    && i + 2 < end
                    && HexFormat.isHexDigit(Strings.byteAt(text, i + 1))
                    && HexFormat.isHexDigit(Strings.byteAt(text, i + 2))) {
                code = HexFormat.fromHexDigit(Strings.byteAt(text, i + 1)) << 4
                        | HexFormat.fromHexDigit(Strings.byteAt(text, i + 2));
                i += 2;
            }
            plain.addByte(code);
        }
        return plain.string();
    }
}
