package org.eigenscript.audio;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.eigenscript.platform.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** WAV files as programs save them, put together here byte by byte. */
class WavTest {
    private static final int PCM = 1;
    private static final int FLOAT = 3;
    private static final String TAGS = chunk("LIST", "INFO" + chunk("INAM", "abc"));
    private static final String SAMPLES = hex("0040 0080");
    private static final List<Double> HALF_AND_LOWEST = List.of(0.5, -1.0);

    private static String hex(String digits) {
        return Bytes.decode(HexFormat.of().parseHex(digits.replace(" ", "")));
    }

    private static String word(int value) {
        return "" + (char) (value & 0xFF) + (char) (value >> 8 & 0xFF);
    }

    private static String size(int value) {
        return word(value) + word(value >> 16);
    }

    private static String chunk(String name, String content) {
        return name + size(content.length()) + content + "\0".repeat(content.length() % 2);
    }

    private static String riff(String chunks) {
        return chunk("RIFF", "WAVE" + chunks);
    }

    private static String fields(int tag, int channels, int bits, int frame) {
        return word(tag) + word(channels) + size(8000) + size(8000 * frame) + word(frame) + word(bits);
    }

    private static String plain(int tag, int bits) {
        return chunk("fmt ", fields(tag, 2, bits, 2 * Math.ceilDiv(bits, 8)));
    }

    private static String extensible(int tag, int bits) {
        int stored = 8 * Math.ceilDiv(bits, 8);
        return chunk(
                "fmt ",
                fields(0xFFFE, 2, stored, stored / 4)
                        + word(22)
                        + word(bits)
                        + size(3)
                        + word(tag)
                        + hex("0000 0000 1000 8000 00aa 0038 9b71"));
    }

    private static List<Double> samples(String file) throws IOException {
        Wav wav = Wav.read(Bytes.encode(file));
        assertEquals(new SoundFormat(8000, 2), wav.format());
        return IntStream.range(0, wav.length()).mapToObj(wav::sample).toList();
    }

    private static void assertRefused(String cause, String file) {
        String message = assertThrows(IOException.class, () -> Wav.read(Bytes.encode(file)))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 8, c0 00",
        "1, 12, 0040 0080",
        "1, 16, 0040 0080",
        "1, 20, 000040 000080",
        "1, 24, 000040 000080",
        "1, 32, 00000040 00000080",
        "3, 32, 0000003f 000080bf",
        "3, 64, 000000000000e03f 000000000000f0bf"
    })
    void everyCodingIsReadWithEitherHeaderAndWhateverSurroundsIt(int tag, int bits, String digits) throws IOException {
        String data = hex(digits);
        for (String format : List.of(plain(tag, bits), extensible(tag, bits))) {
            String odd = chunk("bext", "x".repeat(603));
            for (String file : List.of(
                    riff(format + chunk("data", data)),
                    riff(chunk("JUNK", "\0".repeat(100_000)) + odd + format + odd + TAGS + chunk("data", data) + TAGS),
                    riff(format + chunk("data", data)) + "TAG" + "x".repeat(125),
                    riff(format + chunk("data", data + "\1")),
                    // Written to a pipe.
                    "RIFF" + size(-1) + "WAVE" + format + "data" + size(-1) + data,
                    "RIFF" + size(0x7FFF_F024) + "WAVE" + format + "data" + size(0x7FFF_F000) + data,
                    // Never finished.
                    riff(format + chunk("data", "")) + data,
                    "RIFF" + size(0) + "WAVE" + format + chunk("data", "") + data)) {
                assertEquals(HALF_AND_LOWEST, samples(file));
            }
            assertEquals(List.of(), samples(riff(format + chunk("data", "") + TAGS)));
        }
    }

    @Test
    void theLowestBitsCount() throws IOException {
        assertEquals(List.of(0x1p-23, -0x1p-23), samples(riff(plain(PCM, 24) + chunk("data", hex("010000 ffffff")))));
        assertEquals(
                List.of(1 - 0x1p-31, -0x1p-31),
                samples(riff(plain(PCM, 32) + chunk("data", hex("ffffff7f ffffffff")))));
    }

    @Test
    void telephoneCodingsAreExpanded() throws IOException {
        assertEquals(
                List.of(32124 / 0x1p15, -32124 / 0x1p15),
                samples(riff(plain(7, 8) + chunk("data", hex("80 00")) + TAGS)));
        assertEquals(List.of(32256 / 0x1p15, -8 / 0x1p15), samples(riff(plain(6, 8) + chunk("data", hex("aa 55")))));
    }

    @ParameterizedTest
    @CsvSource({
        "an MP3 file, 494433 0300",
        "an MP3 file, fffb 9064",
        "an AAC file, fff1 5080",
        "an Ogg file, 4f676753",
        "a FLAC file, 664c6143",
        "an MP4 or M4A file, 00000020 66747970",
        "a WebM file, 1a45dfa3",
        "an AIFF file, 464f524d 0000000a 41494646",
        "a MIDI file, 4d546864",
        "an RF64 file, 52463634",
        "not a WAV file, 52494646 00000000 41564920",
        "empty, ''"
    })
    void anotherFormatIsNamed(String name, String start) {
        assertRefused("it is " + name, hex(start));
    }

    @Test
    void soIsACompressionOrPadding() {
        assertRefused("compressed as ADPCM", riff(TAGS + plain(0x11, 4) + chunk("data", SAMPLES)));
        assertRefused("compressed as MP3", riff(extensible(0x55, 16) + chunk("data", SAMPLES)));
        assertRefused("compressed as format 0x2000", riff(plain(0x2000, 16) + chunk("data", SAMPLES)));
        assertRefused("padded", riff(chunk("fmt ", fields(PCM, 1, 24, 4)) + chunk("data", SAMPLES)));
    }

    @Test
    void aFileThatIsCutAnywhereIsRefused() {
        for (String format : List.of(plain(PCM, 16), extensible(PCM, 16), plain(FLOAT, 32))) {
            String file = riff(format + chunk("data", SAMPLES.repeat(4)));
            for (int length = "RIFF....WAVE".length(); length < file.length(); length++) {
                assertRefused("cut short", file.substring(0, length));
            }
            assertRefused("with 6 of its 16 bytes", file.substring(0, file.length() - 10));
        }
    }

    @Test
    void aDamagedHeaderGivesSamplesOrAMessage() {
        Random random = new Random(1);
        int refused = 0;
        for (String format : List.of(plain(PCM, 16), extensible(PCM, 24), plain(FLOAT, 32), plain(7, 8))) {
            for (int i = 0; i < 2000; i++) {
                byte[] file = Bytes.encode(riff(format + TAGS + chunk("data", SAMPLES.repeat(6))));
                for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
                    file[random.nextInt(file.length)] =
                            (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(3) - 1);
                }
                try {
                    Wav wav = Wav.read(file);
                    assertEquals(0, wav.length() % wav.format().channels());
                    assertTrue(wav.format().channels() <= SoundFormat.MAX_CHANNELS);
                    IntStream.range(0, wav.length()).forEach(wav::sample);
                } catch (IOException e) {
                    assertTrue(e.getMessage().startsWith("it"), e::toString);
                    refused++;
                }
            }
        }
        assertTrue(refused > 1000);
    }

    @Test
    void aFileIsWrittenWithThePlainHeader() {
        assertEquals(
                riff(plain(PCM, 16) + chunk("data", SAMPLES)),
                Bytes.decode(Wav.write(new SoundFormat(8000, 2), SampleCoding.PCM16, 2, HALF_AND_LOWEST::get)));
    }
}
