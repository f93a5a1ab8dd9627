package org.eigenscript.gfx;

import java.awt.event.KeyEvent;

/**
 * A key, as the C implementation tells of it.
 *
 * @param name empty for a key that has none there
 * @param scancode its USB usage number on a US keyboard; 0 if it has none
 */
record Key(String name, int scancode) {
    private static final int LETTERS = 4;
    private static final int DIGITS = 30;
    private static final int FUNCTIONS = 58;
    private static final int PAD_DIGITS = 89;
    private static final int LEFT_TO_RIGHT = 4;

    static Key of(KeyEvent event) {
        int code = event.getKeyCode();
        if (event.getKeyLocation() == KeyEvent.KEY_LOCATION_NUMPAD) {
            return new Key("", ofPad(code));
        }
        if (code >= KeyEvent.VK_A && code <= KeyEvent.VK_Z) {
            return new Key(Character.toString('a' + code - KeyEvent.VK_A), LETTERS + code - KeyEvent.VK_A);
        }
        if (code >= KeyEvent.VK_0 && code <= KeyEvent.VK_9) {
            return new Key(Character.toString(code), DIGITS + placeOfDigit(code - KeyEvent.VK_0));
        }
        if (code >= KeyEvent.VK_F1 && code <= KeyEvent.VK_F12) {
            return new Key("f" + (code - KeyEvent.VK_F1 + 1), FUNCTIONS + code - KeyEvent.VK_F1);
        }
        int side = event.getKeyLocation() == KeyEvent.KEY_LOCATION_RIGHT ? LEFT_TO_RIGHT : 0;
        return switch (code) {
            case KeyEvent.VK_ENTER -> new Key("return", 40);
            case KeyEvent.VK_ESCAPE -> new Key("escape", 41);
            case KeyEvent.VK_BACK_SPACE -> new Key("backspace", 42);
            case KeyEvent.VK_TAB -> new Key("tab", 43);
            case KeyEvent.VK_SPACE -> new Key("space", 44);
            case KeyEvent.VK_MINUS -> new Key("-", 45);
            case KeyEvent.VK_EQUALS -> new Key("=", 46);
            case KeyEvent.VK_OPEN_BRACKET -> new Key("[", 47);
            case KeyEvent.VK_CLOSE_BRACKET -> new Key("]", 48);
            case KeyEvent.VK_BACK_SLASH -> new Key("\\", 49);
            case KeyEvent.VK_SEMICOLON -> new Key(";", 51);
            case KeyEvent.VK_QUOTE -> new Key("'", 52);
            case KeyEvent.VK_BACK_QUOTE -> new Key("", 53);
            case KeyEvent.VK_COMMA -> new Key(",", 54);
            case KeyEvent.VK_PERIOD -> new Key(".", 55);
            case KeyEvent.VK_SLASH -> new Key("/", 56);
            case KeyEvent.VK_CAPS_LOCK -> new Key("capslock", 57);
            case KeyEvent.VK_PRINTSCREEN -> new Key("", 70);
            case KeyEvent.VK_SCROLL_LOCK -> new Key("", 71);
            case KeyEvent.VK_PAUSE -> new Key("", 72);
            case KeyEvent.VK_INSERT -> new Key("insert", 73);
            case KeyEvent.VK_HOME -> new Key("home", 74);
            case KeyEvent.VK_PAGE_UP -> new Key("pageup", 75);
            case KeyEvent.VK_DELETE -> new Key("delete", 76);
            case KeyEvent.VK_END -> new Key("end", 77);
            case KeyEvent.VK_PAGE_DOWN -> new Key("pagedown", 78);
            case KeyEvent.VK_RIGHT -> new Key("right", 79);
            case KeyEvent.VK_LEFT -> new Key("left", 80);
            case KeyEvent.VK_DOWN -> new Key("down", 81);
            case KeyEvent.VK_UP -> new Key("up", 82);
            case KeyEvent.VK_CONTEXT_MENU -> new Key("", 101);
            case KeyEvent.VK_CONTROL -> new Key("", 224 + side);
            case KeyEvent.VK_SHIFT -> new Key("", 225 + side);
            case KeyEvent.VK_ALT -> new Key("", 226 + side);
            case KeyEvent.VK_ALT_GRAPH -> new Key("", 226 + LEFT_TO_RIGHT);
            case KeyEvent.VK_WINDOWS, KeyEvent.VK_META -> new Key("", 227 + side);
            default -> new Key("", 0);
        };
    }

    /** A key of the pad is the same key whether or not Num Lock is on. */
    private static int ofPad(int code) {
        return switch (code) {
            case KeyEvent.VK_NUM_LOCK -> 83;
            case KeyEvent.VK_DIVIDE -> 84;
            case KeyEvent.VK_MULTIPLY -> 85;
            case KeyEvent.VK_SUBTRACT -> 86;
            case KeyEvent.VK_ADD -> 87;
            case KeyEvent.VK_ENTER -> 88;
            case KeyEvent.VK_END -> 89;
            case KeyEvent.VK_KP_DOWN, KeyEvent.VK_DOWN -> 90;
            case KeyEvent.VK_PAGE_DOWN -> 91;
            case KeyEvent.VK_KP_LEFT, KeyEvent.VK_LEFT -> 92;
            case KeyEvent.VK_BEGIN, KeyEvent.VK_CLEAR -> 93;
            case KeyEvent.VK_KP_RIGHT, KeyEvent.VK_RIGHT -> 94;
            case KeyEvent.VK_HOME -> 95;
            case KeyEvent.VK_KP_UP, KeyEvent.VK_UP -> 96;
            case KeyEvent.VK_PAGE_UP -> 97;
            case KeyEvent.VK_INSERT -> 98;
            case KeyEvent.VK_DECIMAL, KeyEvent.VK_SEPARATOR, KeyEvent.VK_DELETE -> 99;
            default ->
                code >= KeyEvent.VK_NUMPAD0 && code <= KeyEvent.VK_NUMPAD9
                        ? PAD_DIGITS + placeOfDigit(code - KeyEvent.VK_NUMPAD0)
                        : 0;
        };
    }

    /** Zero comes after nine. */
    private static int placeOfDigit(int digit) {
        return (digit + 9) % 10;
    }
}
