package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each intrinsic and shortcut runs without Java on the operands that it is for, and agrees with the interpreter on any others. */
class FastPathsTest {
    private static final String VALUES = """
            define numbers() as:
                return [0, 0 * -1, 1, -1, 2, 3, 0.5, -0.5, 2.5, -2.5, 0.49999999999999994, 9, 10, 255, 256, -100,
                    2147483647, -2147483648, 2147483648, 9007199254740992, 1.5e19, 1e308, 1e-300, 5e-324]
            define strings() as:
                long is "abcdefghij" + "klmnopqrstuvwxyz0123456789"
                return ["", "a", "b", "0", "9x", "ab", "a" + "b", "abcdefg", "abcdefgh", "abcdefgi", "abcdefg" + "h", "007", "num",
                    "1234567890123456", chr of 200, long, join of [[long for i in range of 9], ""]]
            define others() as:
                return [null, [], [1, 2, 3], [[1], "x" + "y", [2]], {}, {"a": 1}, buffer of 3, text_builder_new of null, len, others]
            define all() as:
                return concat of [numbers of 0, concat of [strings of 0, others of 0]]
            """;

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            a + b                               ; "abc", "defghijkl"
            (a + "-") + b                       ; "abc", "defghijkl"
            [a + b, b + b + a][1]               ; ["abc", 2][i % 2], ["x", 3][i % 2]
            f"{a}:{b}"                          ; "abc", i
            str of a                            ; i, 0
            num of a                            ; "123", 0
            num of a                            ; 5, 0
            a == b                              ; "abc", "abd"
            a != b                              ; [null, 1, "a"][i % 3], ["b", null, 2][i % 3]
            [a == "ab", a == "", b == 3]        ; ["ab", 1][i % 2], [3, null][i % 2]
            [a == "abcdefgh", "abcdefg" != b]   ; "abcdefgh", "abcdefgh"
            [a < b, a <= b, a > b, a >= b]      ; "abc", "abd"
            a < b                               ; ["abc", 2][i % 2], ["x", 3][i % 2]
            [a >= "a", "9" < b, a <= "b"]       ; "abc", "5"
            sign_extend of [a, b]               ; i * 77, 8
            sign_extend of [a, 32]              ; i * 1000000000, 0
            a % b                               ; 1e17 + i * 64, 7.5
            a[b:]                               ; "abcdef", 2
            a[1:b]                              ; "abcdef", 2
            substr of [a, b, 3]                 ; "abcdef", 2
            substr of [a, 1, b]                 ; "abcdef", 2
            substr of [a, b, 1]                 ; "abcdef", i % 9
            char_at of [a, b]                   ; "abcdef", i % 9
            (char_at of [a, b]) == "b"          ; "abcdef", i % 9
            ord of (char_at of [a, b])          ; "abcdef", i % 9
            a[0] == b[0]                        ; "abc", "x"
            ord of a                            ; ["", "x"][i % 2], 0
            chr of a                            ; 65, 0
            starts_with of [a, b]               ; "abc", "ab"
            [index_of of [a, b], contains of [a, b]]; "abc", "c"
            [type of a, (type of b) == "num"]   ; 1, "x"
            (type of a) == (type of b)          ; 1, "x"
            [min of [a, b], max of [a, b, 1]]   ; i, 5
            round of a                          ; i / 4, 0
            pow of [a, 2]                       ; 1.5, 0
            [bit_and of [a, b], bit_or of [a, b], bit_xor of [a, b], bit_not of a]; i, 5
            [bit_shl of [a, b], bit_shr of [a, b]]; i, 2
            assert of [a, b]                    ; 1, "text"
            assert of a                         ; "x", 0
            get_at of [a, b]                    ; [1, 2], 1
            set_at of [a, b, "v" + "w"]         ; [1, 2], 1
            (buf_get of [a, b]) + (buf_len of a)  ; cells, 1
            buf_set of [a, b, 5]                ; cells, 1
            list_truncate of [a, b]             ; [1, [3], "a"], 1
            list_remove_at of [a, b]            ; [1, [2], 3], 1
            a[b]                                ; [{"k": 1}, [5]][i % 2], ["k", 0][i % 2]
            a // b                              ; i, 7
            a // b                              ; i / 2, 3
            [f"{a:>8}", f"{b:*^7}", f"{a:3}"]   ; "abc", i
            [f"{a:12,.2f}", f"{b:<.0f}"]        ; i * -1234.5678, i + 0.25
            [f"{a:05d}", f"{b:07.1f}"]          ; i, i / 3
            a // 2                              ; i * 4294967296, 0
            a ** b                              ; i, 2
            a ** 2                              ; 1.5, 0
            b in a                              ; {"a": 1}, ["a", "b"][i % 2]
            b not in a                          ; "abc", "c"
            [a in ["ab", 2, null], b]           ; ["ab", "x"][i % 2], 0
            [c for c in a]                      ; "abc", 0
            [x + y for x, y in [a]]             ; [i, 1], 0
            has_key of [a, "a"]                 ; {"a": 1}, 0
            dict_set of [a, b, b]               ; table, f"k{i}"
            text_builder_append of [a, b]       ; builder, "xy"
            append of [append of [a, b], b]     ; [i], "x"
            """)
    void agreesWithTheInterpreter(String expression, String usual) {
        String setUp = """
                cells is buffer of 4
                table is {}
                builder is text_builder_new of null
                """;
        Measured hot = Measured.compiled(setUp + """
                f is (a, b) => %s
                for i in range of 5000:
                    f of [%s]
                """.formatted(expression, usual));
        hot.assertBelow("interpreted_instructions", 500);
        hot.assertBelow("native_exits", 200);

        // Each first operand meets code that has seen only the usual ones.
        String source =
                VALUES + setUp + """
                for first in range of (len of (all of 0)):
                    f is eval of %s
                    for i in range of 7:
                        f of [%s]
                    for b in all of 0:
                        a is (all of 0)[first]
                        try:
                            result is f of [a, b]
                            print of [first, b, result, a, (type of result) == "num" and (atan2 of [result, -1]) < 0]
                        catch e:
                            print of [first, b, e.message]
                """.formatted('"' + ("(a, b) => " + expression).replace("\"", "\\\"") + '"', usual);
        List<String> expected =
                Scripts.run(source, Scripts.PORTABLE).stdout().lines().toList();
        assertTrue(expected.size() > 2000, "the program ran");
        for (Map<String, String> mode : List.of(Scripts.INTERPRETED, Scripts.COMPILED)) {
            List<String> actual = Measured.run(source, mode).stdout().lines().toList();
            for (int i = 0; i < expected.size(); i++) {
                assertEquals(expected.get(i), actual.get(i));
            }
        }
    }
}
