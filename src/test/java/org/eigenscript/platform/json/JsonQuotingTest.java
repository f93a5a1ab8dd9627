package org.eigenscript.platform.json;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.eigenscript.platform.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JsonQuotingTest {
    @Test
    void theWaysDifferInControlBytes() {
        String text = "\"\\\n\37/";
        assertEquals("\"\\\"\\\\\\n\\u001f/\"", JsonQuoting.USUAL.quote(text));
        assertEquals("\"\\\"\\\\\\u000a\\u001f/\"", JsonQuoting.NUMERIC.quote(text));
        assertEquals("\"\\\"\\\\\\n\37/\"", JsonQuoting.RAW_CONTROLS.quote(text));
    }

    @ParameterizedTest
    @EnumSource
    void everyByteIsReadBack(JsonQuoting quoting) {
        StringBuilder bytes = new StringBuilder();
        for (char code = 1; code <= 0xFF; code++) {
            bytes.append(code);
        }
        assertEquals(bytes.toString(), new JsonStringLexer(Bytes.encode(quoting.quote(bytes.toString()))).string());
    }
}
