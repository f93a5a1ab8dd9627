package org.eigenscript.gfx;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Works out a whole frame of the original Game Boy from its memory as it is at one moment: background, window and sprites. */
public final class GameBoyPicture {
    public static final int MEMORY = 0x10000;
    public static final int WIDTH = 160;
    public static final int HEIGHT = 144;

    private static final int TILES = 0x8000;
    private static final int SIGNED_TILES = 0x9000;
    private static final int LOW_MAP = 0x9800;
    private static final int HIGH_MAP = 0x9C00;
    private static final int SPRITES = 0xFE00;
    private static final int SPRITES_END = 0xFEA0;
    private static final int CONTROL = 0xFF40;
    private static final int SCROLL_Y = 0xFF42;
    private static final int SCROLL_X = 0xFF43;
    private static final int PALETTE = 0xFF47;
    private static final int SPRITE_PALETTES = 0xFF48;
    private static final int WINDOW_Y = 0xFF4A;
    private static final int WINDOW_X = 0xFF4B;

    // The bits of the control register.
    private static final int BACKGROUND_ON = 1;
    private static final int SPRITES_ON = 2;
    private static final int TALL_SPRITES = 4;
    private static final int BACKGROUND_HIGH = 8;
    private static final int UNSIGNED_TILES = 0x10;
    private static final int WINDOW_ON = 0x20;
    private static final int WINDOW_HIGH = 0x40;
    private static final int SCREEN_ON = 0x80;

    // The bits of a sprite's flags.
    private static final int SECOND_PALETTE = 0x10;
    private static final int FLIP_X = 0x20;
    private static final int FLIP_Y = 0x40;
    private static final int BEHIND = 0x80;

    private static final int SPRITES_PER_LINE = 10;

    private final IntUnaryOperator memory;
    private final int control;
    private final byte[] shades = new byte[WIDTH * HEIGHT];

    /** The line's background and window, before the palette. */
    private final int[] colours = new int[WIDTH];

    private GameBoyPicture(IntUnaryOperator memory) {
        this.memory = memory;
        control = at(CONTROL);
    }

    /** A shade from 0 to 3 for each pixel, row by row. */
    public static byte[] render(IntUnaryOperator memory) {
        GameBoyPicture picture = new GameBoyPicture(memory);
        for (int y = 0; y < HEIGHT && picture.has(SCREEN_ON); y++) {
            if (picture.has(BACKGROUND_ON)) {
                picture.drawBackground(y);
            }
            if (picture.has(SPRITES_ON)) {
                picture.drawSprites(y);
            }
        }
        return picture.shades;
    }

    private int at(int address) {
        return memory.applyAsInt(address) & 0xFF;
    }

    private boolean has(int bit) {
        return (control & bit) != 0;
    }

    private void drawBackground(int y) {
        drawTiles(has(BACKGROUND_HIGH), 0, at(SCROLL_X), (y + at(SCROLL_Y)) & 0xFF);
        if (has(WINDOW_ON) && y >= at(WINDOW_Y)) {
            int left = at(WINDOW_X) - 7;
            drawTiles(has(WINDOW_HIGH), Math.max(0, left), -left, y - at(WINDOW_Y));
        }
        int palette = at(PALETTE);
        for (int x = 0; x < WIDTH; x++) {
            shades[y * WIDTH + x] = shade(palette, colours[x]);
        }
    }

    private void drawTiles(boolean isHighMap, int from, int shift, int mapY) {
        int row = (isHighMap ? HIGH_MAP : LOW_MAP) + mapY / 8 * 32;
        int planes = 0;
        for (int x = from; x < WIDTH; x++) {
            int mapX = (x + shift) & 0xFF;
            if (x == from || mapX % 8 == 0) {
                int tile = at(row + mapX / 8);
                planes = planes(has(UNSIGNED_TILES) ? TILES + tile * 16 : SIGNED_TILES + (byte) tile * 16, mapY % 8);
            }
            colours[x] = colour(planes, mapX % 8);
        }
    }

    /** The first ten on a line show. Where they overlap, the one further left is on top, and else the earlier one. */
    private void drawSprites(int y) {
        int height = has(TALL_SPRITES) ? 16 : 8;
        int[] found = new int[SPRITES_PER_LINE];
        int count = 0;
        for (int sprite = SPRITES; sprite < SPRITES_END && count < SPRITES_PER_LINE; sprite += 4) {
            int row = y + 16 - at(sprite);
            if (row >= 0 && row < height) {
                found[count++] = at(sprite + 1) * MEMORY + sprite;
            }
        }
        Arrays.sort(found, 0, count);
        while (count > 0) {
            drawSprite(found[--count] % MEMORY, y, height);
        }
    }

    private void drawSprite(int sprite, int y, int height) {
        int flags = at(sprite + 3);
        int row = y + 16 - at(sprite);
        int tile = has(TALL_SPRITES) ? at(sprite + 2) & ~1 : at(sprite + 2);
        int planes = planes(TILES + tile * 16, (flags & FLIP_Y) != 0 ? height - 1 - row : row);
        int palette = at(SPRITE_PALETTES + ((flags & SECOND_PALETTE) != 0 ? 1 : 0));
        int left = at(sprite + 1) - 8;
        for (int x = Math.max(0, left); x < Math.min(WIDTH, left + 8); x++) {
            int colour = colour(planes, (flags & FLIP_X) != 0 ? 7 - (x - left) : x - left);
            if (colour != 0 && ((flags & BEHIND) == 0 || colours[x] == 0)) {
                shades[y * WIDTH + x] = shade(palette, colour);
            }
        }
    }

    /** The two bytes of one row of a tile: the low bits of its colours, and above them the high bits. */
    private int planes(int tile, int row) {
        return at(tile + 2 * row) | (at(tile + 2 * row + 1) << 8);
    }

    private static int colour(int planes, int column) {
        return ((planes >> (7 - column)) & 1) | ((planes >> (14 - column)) & 2);
    }

    private static byte shade(int palette, int colour) {
        return (byte) ((palette >> (2 * colour)) & 3);
    }
}
