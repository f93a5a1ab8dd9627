package org.eigenscript.builtins;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.BuiltinFacts;
import org.junit.jupiter.api.Test;

/** What no one declaration can show about the facts that the builtins declare. */
class BuiltinFactsTest {
    private static Stream<String> names() {
        BuiltinTable table = new BuiltinTable();
        return IntStream.range(0, table.count()).mapToObj(table::name).sorted();
    }

    @Test
    void eachIntrinsicServesOneBuiltin() {
        assertEquals(
                List.copyOf(EnumSet.complementOf(EnumSet.of(Intrinsic.NONE))),
                names().map(BuiltinFacts::intrinsic)
                        .filter(found -> found != Intrinsic.NONE)
                        .sorted()
                        .toList());
    }

    @Test
    void theRecordedBuiltinsAreThoseOfTheTapeFormat() {
        Set<TapeRole> others = EnumSet.of(
                TapeRole.LIVE,
                TapeRole.EXTRA,
                TapeRole.EXTRA_EVENT,
                TapeRole.EFFECT,
                TapeRole.WRITE,
                TapeRole.KEYED_EFFECT,
                TapeRole.MIXER_EFFECT,
                TapeRole.REFUSED);
        assertEquals(
                """
                _text_bytes args audio_capture_open audio_capture_read audio_stream_queued \
                clock_unix env_get exe_path file_exists getcwd gfx_read http_post http_request_body http_request_headers \
                http_session_id is_dir ls mkdir monotonic_ms monotonic_ns net_accept net_dial net_listen net_port \
                net_recv net_send random random_hex random_int random_normal read_bytes read_bytes_buf read_line \
                read_text""",
                String.join(
                        " ",
                        names().filter(name -> !others.contains(BuiltinFacts.tape(name)))
                                .toList()),
                "old tapes would fall out of step: a new source of input is EXTRA");
    }
}
