package org.eigenscript.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Conversions for <em>byte strings</em>: Java strings that hold one byte in each char. All script text takes this form,
 * because a script's strings need not be valid in any encoding.
 */
public final class Bytes {
    private Bytes() {}

    /** The UTF-8 bytes of ordinary Java text, as a byte string. */
    public static String fromPlatform(String text) {
        return isAscii(text) ? text : decode(text.getBytes(UTF_8));
    }

    /** A byte string read as UTF-8. Bytes that are not valid UTF-8 become U+FFFD. */
    public static String toPlatform(String bytes) {
        return isAscii(bytes) ? bytes : new String(encode(bytes), UTF_8);
    }

    /** The bytes that a byte string holds. */
    public static byte[] encode(String bytes) {
        return bytes.getBytes(ISO_8859_1);
    }

    /** The byte string that holds these bytes. */
    public static String decode(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    public static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7F) {
                return false;
            }
        }
        return true;
    }
}
