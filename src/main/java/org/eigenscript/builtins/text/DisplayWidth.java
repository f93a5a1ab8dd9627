package org.eigenscript.builtins.text;

import org.eigenscript.platform.Bytes;

/** How many columns of a terminal a text takes. */
public final class DisplayWidth {
    private static final char ESCAPE = 27;
    private static final int JOINER = 0x200D;
    private static final int EMOJI_STYLE = 0xFE0F;
    private static final int FIRST_FLAG_LETTER = 0x1F1E6;
    private static final int LAST_FLAG_LETTER = 0x1F1FF;

    /** The first and last of each run of East Asian wide and full-width characters. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xA960, 0xA97F, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE10, 0xFE19,
        0xFE30, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x16FE0, 0x1B2FF, 0x1F200, 0x1F265, 0x20000, 0x3FFFD
    };

    /** The vowels and final consonants of a Korean syllable that is spelt in parts. */
    private static final int FIRST_SYLLABLE_PART = 0x1160;

    private static final int LAST_SYLLABLE_PART = 0x11FF;

    private DisplayWidth() {}

    /** Of a byte string. Accents and the codes that set a colour take no column, and East Asian characters and emoji two. */
    public static int of(String bytes) {
        String text = Bytes.toPlatform(bytes);
        int width = 0;
        int previous = 0;
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (character == ESCAPE && text.startsWith("[", at)) {
                do {
                    at++;
                } while (at < text.length() && text.charAt(at) < '@');
                at++;
            } else {
                width += character < Byte.MAX_VALUE ? (character < ' ' ? 0 : 1) : after(previous, character);
                previous = character;
            }
        }
        return width;
    }

    private static int after(int previous, int character) {
        if (character == EMOJI_STYLE) {
            return Character.isEmoji(previous) && !Character.isEmojiPresentation(previous) ? 1 : 0;
        }
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || type == Character.FORMAT
                || type == Character.CONTROL
                || (character >= FIRST_SYLLABLE_PART && character <= LAST_SYLLABLE_PART)
                || (previous == JOINER && Character.isEmojiPresentation(character))
                || (Character.isEmojiModifier(character) && Character.isEmojiModifierBase(previous))) {
            return 0;
        }
        if (character >= FIRST_FLAG_LETTER && character <= LAST_FLAG_LETTER) {
            return 1;
        }
        for (int run = 0; run < WIDE.length; run += 2) {
            if (character >= WIDE[run] && character <= WIDE[run + 1]) {
                return 2;
            }
        }
        return Character.isEmojiPresentation(character) ? 2 : 1;
    }
}
