package org.eigenscript.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.eigenscript.platform.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a log, without the JSON that follows it. That has a checksum of its own, so a damaged record costs no other.
 *
 * @param length the JSON's
 * @param checksum the JSON's
 */
@SuppressWarnings("EnumOrdinal") // The order of the kinds is part of the format.
record Entry(Kind kind, String collection, String key, int length, int checksum) {
    /** The file has a kind as its position here, from 1. Where records share a key, the key means the first. */
    enum Kind {
        /** The entries since the last of these take effect. */
        COMMIT,
        /** Makes a collection. The key is its next automatic one. */
        CREATE,
        ADD,
        /** Adds a record, whose key is an automatic one. */
        ADD_NUMBERED,
        REPLACE,
        DELETE,
        DROP
    }

    static final byte[] NO_JSON = {};
    static final Entry COMMIT = of(Kind.COMMIT, "", "", NO_JSON);

    /** A checksum, the kind, three lengths and the JSON's checksum. */
    private static final int FIXED = 5 * Integer.BYTES + Byte.BYTES;

    private static final Kind[] KINDS = Kind.values();

    static Entry of(Kind kind, String collection, String key, byte[] json) {
        return new Entry(kind, collection, key, json.length, checksumOf(json));
    }

    static int checksumOf(byte[] json) {
        CRC32C sum = new CRC32C();
        sum.update(json);
        return (int) sum.getValue();
    }

    static int headSize(String collection, String key) {
        return FIXED + collection.length() + key.length();
    }

    /** The bytes before the JSON. */
    int headSize() {
        return headSize(collection, key);
    }

    byte[] head(long salt) {
        byte[] head = new byte[headSize()];
        ByteBuffer out = Disk.view(head).position(Integer.BYTES);
        out.put((byte) (kind.ordinal() + 1)).putInt(collection.length()).putInt(key.length());
        out.putInt(length).putInt(checksum).put(Bytes.encode(collection)).put(Bytes.encode(key));
        out.putInt(0, (int) startChecksum(salt, head).getValue());
        return head;
    }

    private static CRC32C startChecksum(long salt, byte[] head) {
        CRC32C sum = new CRC32C();
        sum.update(Disk.view(new byte[Long.BYTES]).putLong(0, salt));
        sum.update(head, Integer.BYTES, head.length - Integer.BYTES);
        return sum;
    }

    /** The entry at a position, or null if it is not sound or reaches past the limit. */
    static @Nullable Entry read(ReadAhead file, long position, long limit, long salt) throws IOException {
        if (position + FIXED > limit) {
            return null;
        }
        byte[] fixed = file.read(position, FIXED);
        ByteBuffer in = Disk.view(fixed);
        int expected = in.getInt();
        int kind = in.get() - 1;
        int nameLength = in.getInt();
        int keyLength = in.getInt();
        int length = in.getInt();
        long name = position + FIXED;
        long json = name + nameLength + keyLength;
        if (kind < 0 || kind >= KINDS.length || (nameLength | keyLength | length) < 0 || json + length > limit) {
            return null;
        }
        // In pieces, since the lengths may be nonsense.
        CRC32C sum = startChecksum(salt, fixed);
        for (long at = name; at < json; at += ReadAhead.BLOCK) {
            sum.update(file.read(at, (int) Math.min(json - at, ReadAhead.BLOCK)));
        }
        if ((int) sum.getValue() != expected) {
            return null;
        }
        return new Entry(
                KINDS[kind],
                Bytes.decode(file.read(name, nameLength)),
                Bytes.decode(file.read(name + nameLength, keyLength)),
                length,
                in.getInt());
    }
}
