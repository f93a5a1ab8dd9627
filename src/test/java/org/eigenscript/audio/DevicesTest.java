package org.eigenscript.audio;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eigenscript.api.EigenScript;
import org.eigenscript.api.EigenScriptException;
import org.eigenscript.audio.TestCard.Health;
import org.eigenscript.audio.TestCard.TestLine;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.OwnJvm;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What scripts send to a sound card and get from it, and how its lines end. */
class DevicesTest {
    /** {@code pcm} gives the samples that a device gets as these whole numbers. */
    private static final String PRELUDE = """
            import audio
            define pcm(words) as:
                return [(word + (0.5 if word > 0 else -0.5)) / 32767 for word in words]
            """;

    private static final String OPEN_ALL = """
            audio_open of null
            audio_play_loop of [[0.5, 0.5], -1]
            audio_stream_open of null
            audio_stream_push of (buffer of 1000000)
            audio_capture_open of null
            audio.write_wav of ["music.wav", [0.5, 0.5]]
            audio_music_play of "music.wav"
            """;

    private final TestCard card = new TestCard();

    @TempDir
    Path folder;

    @AfterEach
    void everyLineAndThreadHasEnded() {
        card.close();
        assertTrue(card.lines.stream().allMatch(TestLine::hasEnded));
    }

    private Result run(String source, Map<String, String> switches, String... options) throws IOException {
        Files.writeString(folder.resolve("script.eigs"), PRELUDE + source);
        Map<String, String> env = new HashMap<>(card.chosenIn(Scripts.COMPILED));
        env.putAll(switches);
        List<String> words = new ArrayList<>(List.of(options));
        words.add("script.eigs");
        return Scripts.runIn(folder, words, env, "");
    }

    private String output(String source) throws IOException {
        Result result = run(source, Map.of());
        assertEquals(new Result(0, result.stdout(), ""), result);
        return result.stdout();
    }

    /** Runs some calls while the mixer is paused, so that all their sounds start together, and plays those to the end. */
    private String mix(String calls) throws IOException {
        return output("audio_open of [8000, 1]\naudio_pause of 1\n" + calls
                + "\naudio_pause of 0\naudio.audio_wait of null\n");
    }

    private List<Integer> heard() {
        return card.lines.getLast().heard();
    }

    @Test
    void samplesAreClippedAndTruncatedToSixteenBits() throws IOException {
        mix("audio_play of [0.5, -0.5, 1, -1, 2, -1e308, 0.00002, 0.00005]");
        assertEquals(List.of(16383, -16383, 32767, -32767, 32767, -32767, 0, 1), heard());
        assertEquals(8000, card.lines.getFirst().format.getSampleRate());
    }

    @Test
    void onlyTheWholeSumIsClipped() throws IOException {
        mix("""
                audio_play of (pcm of [30000, -30000, 30000, 1, 7])
                audio_play of (buf_from_list of (pcm of [30000, -30000, 30000, 2]))
                audio_play of (pcm of [1, -1, -30000])""");
        assertEquals(List.of(32767, -32768, 30000, 3, 7), heard());
    }

    @Test
    void volumeBelongsToOneSoundAndStaysInItsRange() throws IOException {
        assertEquals("[1, 1, 1, 1, 0]\n5\n", mix("""
                clips is [[100, 0, 0, 0], [0, 100, 0, 0], [0, 0, 100, 0], [0, 0, 0, -101], [0, 0, 0, 0, 100]]
                for clip in clips[:4]:
                    audio_play of (pcm of clip)
                print of [audio_volume of [1, 1.5], audio_volume of [2, 9], audio_volume of [3, -1], audio_volume of [4, 0.5], audio_volume of [5, 0]]
                print of (audio_play of (pcm of clips[4]))"""));
        assertEquals(List.of(150, 400, 0, -50, 100), heard());
    }

    @Test
    void aLoopHasNoGapsAndCountsInTheQueue() throws IOException {
        assertEquals(
                "1400\n",
                mix("audio_play_loop of [pcm of (range of [1, 8]), 100]\nprint of (audio_queue_size of null)"));
        assertEquals(IntStream.range(0, 700).mapToObj(i -> i % 7 + 1).toList(), heard());
    }

    @Test
    void anEndlessLoopOutlastsTheRestAndIsNotWaitedFor() throws IOException {
        assertEquals("2000\n", mix("""
                audio_play_loop of [pcm of [1, 2, 3], -1]
                audio_play of (buffer of 1000)
                print of (audio_queue_size of null)"""));
        assertTrue(heard().size() >= 1000);
        assertEquals(IntStream.range(0, heard().size()).mapToObj(i -> i % 3 + 1).toList(), heard());
    }

    @Test
    void stoppedAndClearedSoundsAreNotHeard() throws IOException {
        assertEquals("0\n[1, 0, 0, 0]\n[0, 0]\n", mix("""
                audio_play_loop of [[1, 1], -1]
                audio_play of [1, 1]
                audio_clear of null
                print of (audio_queue_size of null)
                first is audio_play of [1, 1]
                audio_play of (pcm of [5, 6])
                print of [audio_stop of first, audio_stop of first, audio_stop of 0, audio_stop of 17]
                print of [audio_play of (buffer of 0), audio_play of null]"""));
        assertEquals(List.of(5, 6), heard());
    }

    @Test
    void theOldestSoundThatWouldEndGivesUpItsChannel() throws IOException {
        assertEquals("[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 2, 3]\n", mix("""
                audio_play_loop of [[0, 0], -1]
                print of [audio_play of (pcm of ([0] * i + [i + 1])) for i in range of 17]"""));
        assertEquals(IntStream.rangeClosed(3, 17).boxed().toList(), heard());
    }

    @Test
    void amongEndlessLoopsTheOldestGivesWayAndAFreedChannelIsUsedFirst() throws IOException {
        assertEquals("[15, 16, 1, 2]\n[3, 3]\n9\n", mix("""
                channels is [audio_play_loop of [[0, 0], -1] for i in range of 18]
                print of channels[14:]
                print of [audio_play of [0, 0], audio_play of [0, 0]]
                audio_stop of 9
                print of (audio_play of [0, 0])"""));
    }

    @Test
    void generatorsFollowTheLastMixerThatOpened() throws IOException {
        assertEquals("[8000, 8000, 16000, 0]\n", output("""
                define rate() as:
                    return len of (audio_sine of [1, 1, 1])
                audio_open of [8000, 1]
                first is rate of null
                audio_stream_open of [22050, 1]
                second is rate of null
                audio_open of [16000, 2]
                audio_close of null
                print of [first, second, rate of null, audio_play of [1, 1]]
                """));
    }

    @Test
    void theModuleConvertsASoundForTheMixer() throws IOException {
        output("""
                audio_open of [8000, 2]
                audio.play_sound of {"samples": pcm of [100, 300], "rate": 4000, "channels": 1}
                audio.audio_wait of null
                """);
        assertEquals(List.of(100, 100, 200, 200, 300, 300, 300, 300), heard());
    }

    @Test
    void notesAndDrumsHaveTheirLengths() throws IOException {
        assertEquals("[4000, 2000, 0, 1200, 800, 400]\n", mix("""
                define length(start) as:
                    start of null
                    local samples is (audio_queue_size of null) / 2
                    audio_clear of null
                    return samples
                starts is [() => audio.play_note of [440, 0.5, 1], () => audio.play_chord of [[440, 550], 0.25, 1], () => audio.play_chord of [[], 1, 1]]
                starts += [() => audio.play_kick of 1, () => audio.play_snare of 1, () => audio.play_hihat of 1]
                print of [length of start for start in starts]
                audio.play_note of [2000, 0.5, 0.8]"""));
        // Every fourth sample is a crest: in the attack, at its end, and in the sustain.
        assertEquals(List.of(327, 26203, 18349), List.of(heard().get(0), heard().get(80), heard().get(2000)));
    }

    @Test
    void aStreamPlaysEveryBlockInOrderBesideTheMixer() throws IOException {
        assertEquals("0\n", output("""
                audio_open of null
                audio_stream_open of [8000, 2]
                print of (audio_stream_push of (buffer of 0))
                for start in range of [1, 3001, 300]:
                    loop while (audio_stream_queued of null) > 500:
                        usleep of 1000
                    assert of [(audio_stream_push of (pcm of (range of [start, start + 300]))) == 1, "pushed"]
                loop while (audio_stream_queued of null) > 0:
                    usleep of 1000
                """));
        assertEquals(
                IntStream.rangeClosed(1, 3000).boxed().toList(),
                heard().stream().filter(sample -> sample != 0).toList());
        assertEquals(2, card.lines.getLast().format.getChannels());
        assertEquals(List.of(), card.lines.getFirst().heard());
    }

    @Test
    void aStreamHasALimitAndCanBeCleared() throws IOException {
        assertEquals("limit\ntrue\n0\n0\n", output("""
                audio_stream_open of [64, 1]
                block is buffer of 5000000
                try:
                    for i in range of 14:
                        audio_stream_push of block
                catch e:
                    print of e.kind
                print of ((audio_stream_queued of null) > 60000000)
                audio_stream_clear of null
                print of (audio_stream_queued of null)
                audio_stream_close of null
                print of (audio_stream_push of [1, 1])
                """));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void musicPlaysInItsOwnFormatAsOftenAsAsked(int loops) throws Exception {
        try (EigenScript vm = embedded()) {
            vm.eval(PRELUDE + """
                    audio.write_wav of ["music.wav", {"samples": pcm of [1000, -2000], "rate": 11025, "channels": 2}, 24]
                    audio_music_volume of 64
                    """);
            assertEquals(1.0, vm.eval("audio_music_play of [\"music.wav\", " + loops + "]"));
            card.lines.getFirst().used.await();
            vm.eval("audio_music_stop of null");
            assertTrue(card.lines.getFirst().hasEnded());
        }
        assertEquals(
                Collections.nCopies(Math.max(1, loops), List.of(500, -1000)).stream()
                        .flatMap(List::stream)
                        .toList(),
                heard());
        assertEquals(11025, card.lines.getFirst().format.getSampleRate());
    }

    private static final String RECORD = """
            print of (audio_capture_open of [48000, 3])
            got is []
            loop while (len of got) < 9000:
                block is audio_capture_read of null
                assert of [(len of block) <= 2048 and (len of block) % 3 == 0, "whole frames"]
                got += [sample * 32768 for sample in block]
                usleep of 20000
            print of (got == (range of [-32768, 30232, 7]))
            print of (len of (audio_capture_read of null))
            audio_capture_close of null
            print of (audio_capture_read of null)
            """;

    private void speak() {
        IntStream.range(0, 9000).forEach(i -> card.microphone.add((short) (Short.MIN_VALUE + 7 * i)));
    }

    @Test
    void aCaptureGivesEverySampleInWholeFrames() throws IOException {
        speak();
        assertEquals("3\ntrue\n0\nnull\n", output(RECORD));
    }

    @Test
    void aReplayPrintsTheSameWithNoDeviceAndNoFile() throws IOException {
        speak();
        String source = RECORD + OPEN_ALL + """
                print of (audio_open of [8000, 2])
                print of [len of (audio_sine of [1, 1, 1]), audio_noise of [0.001, 1], audio_stream_queued of null]
                print of [audio.play_sound of (buffer of 500), audio_queue_size of null, audio_volume of [1, 2], audio_stop of 1]
                print of (audio.read_wav of "music.wav").samples[0]
                """;
        Result recorded = run(source, Map.of("EIGS_TRACE", "run.tape"));
        assertTrue(recorded.stdout().startsWith("3\ntrue\n0\nnull\n2\n[8000, "), recorded::toString);
        int opened = card.lines.size();
        Files.delete(folder.resolve("music.wav"));
        assertEquals(recorded, run(source, Map.of("EIGS_REPLAY", "run.tape")));
        assertEquals(opened, card.lines.size());
        assertFalse(Files.exists(folder.resolve("music.wav")));
    }

    @Test
    void aTapeOfTheFirstFormatHasTheCaptureAndLeavesPlayingLive() throws IOException {
        Files.writeString(
                folder.resolve("old.tape"), "V 2 0.40.0\nN audio_capture_open=3\nN audio_capture_read=b[0.5, -1]\n");
        assertEquals(new Result(0, "[2, 8, 3, -1]\n", ""), run("""
                print of [audio_open of [8000, 1], len of (audio_noise of [0.001, 1]), audio_capture_open of null, (audio_capture_read of null)[1]]
                """, Map.of("EIGS_REPLAY", "old.tape")));
        assertEquals(1, card.lines.size());
    }

    @Test
    void aBusyCardIsNoDevice() throws IOException {
        card.health = Health.BUSY;
        assertEquals("[0, 0, 0, 44100]\n", output("""
                print of [audio_open of [8000, 1], audio_stream_open of null, audio_capture_open of null, len of (audio_saw of [1, 1, 1])]
                """));
    }

    @Test
    void anUnknownNameListsTheDevices() throws IOException {
        Result result = run("print of (audio_open of null)", Map.of("EIGS_AUDIO_DEVICE", "no such card"));
        assertEquals("0\n", result.stdout());
        assertTrue(result.stderr().contains("'no such card'") && result.stderr().contains(card.name), result::stderr);
    }

    @Test
    void waitingEndsWhenTheCardIsUnplugged() throws IOException {
        card.health = Health.UNPLUGGED;
        assertEquals("2\n", mix("audio_play of (buffer of 500)\nprint of 2"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SOUND", "STUCK", "UNPLUGGED"})
    void theEndOfAProgramClosesEverything(Health health) throws IOException {
        card.health = health;
        output(OPEN_ALL);
        assertEquals(4, card.lines.size());
    }

    @Test
    void soDoAnExitAnErrorAndATimeout() throws IOException {
        assertEquals(new Result(7, "", ""), run(OPEN_ALL + "exit of 7", Map.of()));
        assertEquals(1, run(OPEN_ALL + "throw of \"up\"", Map.of()).exitCode());
        assertEquals(8, card.lines.size());
        String waitForEver = "audio_pause of 1\naudio_play of [1, 1]\naudio.audio_wait of null";
        assertEquals(
                124, run(OPEN_ALL + waitForEver, Map.of(), "--timeout", "1").exitCode());
    }

    @Test
    void threadsMayOpenAndCloseAtOnce() throws IOException {
        output("""
                define work() as:
                    for i in range of 10:
                        audio_open of null
                        audio_play of [0.5, 0.5]
                        audio_queue_size of null
                    audio_close of null
                for worker in [spawn of work for i in range of 4]:
                    thread_join of worker
                """);
        assertEquals(40, card.lines.size());
    }

    private EigenScript embedded() {
        return EigenScript.builder()
                .environment(card.chosenIn(Scripts.COMPILED))
                .workingDirectory(folder)
                .errorOutput(OutputStream.nullOutputStream())
                .build();
    }

    @Test
    void anApplicationsDevicesOutliveAnErrorAndEndWithItsVm() {
        try (EigenScript vm = embedded()) {
            vm.eval(PRELUDE + OPEN_ALL);
            assertThrows(EigenScriptException.class, () -> vm.eval("audio_play of 1"));
            assertEquals(4, card.lines.stream().filter(line -> !line.hasEnded()).count());
        }
    }

    @Test
    void javasSoundIsLoadedOnlyForADeviceOrAFile() throws Exception {
        Process process = new ProcessBuilder(OwnJvm.command(
                        List.of("-Xlog:class+load"),
                        "-e",
                        """
                        import audio
                        print of f"made {len of (audio_sine of [440, 1, 1])}"
                        write_text of ["/dev/stderr", ""]
                        audio.write_wav of [(args of null)[0], [0, 0]]
                        """,
                        folder.resolve("out.wav").toString()))
                .redirectErrorStream(true)
                .start();
        String log = Bytes.decode(process.getInputStream().readAllBytes());
        assertEquals(0, process.waitFor());
        int made = log.indexOf("made 44100\n");
        assertTrue(made > 0 && log.indexOf("javax.sound") > made);
    }
}
