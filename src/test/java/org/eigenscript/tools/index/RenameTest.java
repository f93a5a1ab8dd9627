package org.eigenscript.tools.index;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenameTest {
    private Indexed project;

    @BeforeEach
    void openFolder(@TempDir Path folder) throws IOException {
        project = new Indexed(folder);
    }

    /** Each {@code @} is the name x before and the name z after; a plain x must stay. */
    private void assertRenames(String... namesAndTexts) throws Exception {
        Map<String, String> expected = new TreeMap<>();
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            String text = namesAndTexts[i + 1];
            project.write(namesAndTexts[i], text.replace("@", "x"));
            if (text.contains("@")) {
                expected.put(namesAndTexts[i], text.replace("@", "z").replace("$", ""));
            }
        }
        assertEquals(expected, project.rename("z"));
    }

    private void assertRefuses(String reason, String name, String... namesAndTexts) throws Exception {
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            project.write(namesAndTexts[i], namesAndTexts[i + 1]);
        }
        String message =
                assertThrows(Rename.Refused.class, () -> project.rename(name)).getMessage();
        assertTrue(message.contains(reason), message);
    }

    @Test
    void aFileThatIsNotUtf8IsNotEdited() throws Exception {
        assertRefuses(
                "old.eigs, which is not UTF-8",
                "z",
                "m.eigs",
                "$x is 1\n",
                "old.eigs",
                "import m\nprint of [\"K\u00f6ln\", m.x]\n");
    }

    @Test
    void aRenameFollowsTheScopes() throws Exception {
        for (String text : List.of(
                "$@ is 1\ndefine f(x) as:\n    return x\nprint of f\"{@:>{@}} x\"\nd is {\"x\": @}\nd.x is @\n",
                "$@ is 1\ndefine f() as:\n    print of @\n    local x is @ + 1\n    return x\n",
                "$@ is 1\ndefine count() as:\n    @ += 1\ndefine pin() as:\n    x is 2\n    return () => x\n",
                "$@ is 1\ndefine f(c) as:\n    if c:\n        local @ is 2\n    return @\n",
                "$@ is 1\ndefine f(c) as:\n    if c:\n        local x is 2\n    else:\n        local x is 3\n    return x\n",
                "$@ is 1\ndefine f() as:\n    loop while true:\n        print of @\n        local @ is 2\n",
                "x is [1]\nfor $@, y in x:\n    print of @\nprint of x\n",
                "$@ is [1]\nprint of {x: x for x in @ if x}\ntry:\n    @ is 2\ncatch x:\n    x is 3\nfinally:\n    print of @\n",
                "define f($@, y is (@), w is x2) as:\n    local [a, @] is y\n    return (x) => x\nx is 1\n",
                "define f() as:\n    $@ is 1\n    return @\ndefine g() as:\n    x is 2\n    return x\n",
                "define f() as:\n    $@ is 1\n    define g() as:\n        @ is 2\n    return converged of [@, @]\n",
                "define $@(k) as:\n    return k |> @\nprint of (prev of @)\n",
                "define f() as:\n    $@ is 1\n    return @\ndefine g() as:\n    return eval of (read_line of null)\n",
                "$@ is 1\nprint of (eval of \"1 + 2\")\nprint of @\n")) {
            assertRenames("main.eigs", text);
        }
    }

    @Test
    void aModulesVariableIsRenamedInEveryImporter() throws Exception {
        assertRenames(
                "shop/prices.eigs", "@ is 3\ndefine twice() as:\n    return 2 * @\n",
                "till.eigs", "import shop.prices as p\np.@ += 1\n",
                "main.eigs", "import shop.prices\nimport till\nx is shop.prices.$@ + till.p.@\nd is {}\nprint of d.x\n",
                "other.eigs", "x is 1\n");
    }

    @Test
    void aLoadedFileSharesOnlyTheNamesThatItMentions() throws Exception {
        assertRenames(
                "a.eigs", "load_file of \"lib.eigs\"\n$@ is 1\n",
                "b.eigs", "load_file of \"lib.eigs\"\nx is 2\n",
                "lib.eigs", "y is 1\n");
        assertRenames(
                "a.eigs", "load_file of \"lib.eigs\"\n$@ is 1\n",
                "b.eigs", "load_file of \"lib.eigs\"\n@ is 2\n",
                "lib.eigs", "define f() as:\n    return @\ndefine g() as:\n    x is 1\n    return x\n");
    }

    @Test
    void aModuleThatReadsTheScriptsGlobalIsRenamedWithIt() throws Exception {
        assertRenames(
                "main.eigs", "$@ is 1\nimport reads\nimport owns\n",
                "reads.eigs", "print of @\n",
                "owns.eigs", "x is 2\nprint of x\n");
    }

    @Test
    void aRenamedImportGetsAnAlias() throws Exception {
        project.write("main.eigs", "import stats\nprint of ($stats.mean of ([1]))\n");
        assertEquals(Map.of("main.eigs", "import stats as s\nprint of (s.mean of ([1]))\n"), project.rename("s"));
    }

    @Test
    void aVariableThatHidesABuiltinThroughoutCanBeRenamed() throws Exception {
        project.write("main.eigs", "$sum is 0\nsum += 1\n");
        assertEquals(Map.of("main.eigs", "total is 0\ntotal += 1\n"), project.rename("total"));
        assertRefuses("may mean the builtin", "total", "main.eigs", "$sum is sum of ([1])\n");
    }

    @Test
    void aNameThatCapturesAnotherIsRefused() throws Exception {
        String other = "would mean something else";
        assertRefuses(other, "y", "main.eigs", "$x is 1\ny is 2\n");
        assertRefuses(other, "y", "main.eigs", "$x is 1\ndefine f() as:\n    y is 2\n    return y\n");
        assertRefuses(other, "y", "main.eigs", "y is 1\ndefine f($x) as:\n    return x + y\n");
        assertRefuses(other, "n", "main.eigs", "$x is 1\ndefine f() as:\n    return x\n");
        assertRefuses(other, "_", "main.eigs", "$x is 1\nmatch 2:\n    case x:\n        print of 1\n");
        // The global is what makes the function's assignment go outward, to the loop's variable.
        assertRefuses(other, "z", "main.eigs", "x is 1\nfor $x in [1]:\n    define f() as:\n        x += 1\n");
        // The inner function's own x is what keeps the outer one from being private, and so null until it is assigned.
        assertRefuses(
                other,
                "z",
                "main.eigs",
                "define f(c) as:\n    if c:\n        $x is 1\n    define g() as:\n        local x is 2\n    return x\n");
        assertRefuses("implicit", "n", "main.eigs", "define f() as:\n    $x is 1\n    return x\n");
        assertRefuses(other, "_x", "m.eigs", "$x is 1\n", "main.eigs", "import m\nprint of m.x\n");
        assertRefuses(other, "y", "m.eigs", "$x is 1\n", "main.eigs", "import m\nprint of m.y\n");
        assertRefuses(other, "y", "m.eigs", "$x is 1\n", "main.eigs", "y is 2\nload_file of \"m.eigs\"\n");
    }

    @Test
    void aWordThatIsNoFreeNameIsRefused() throws Exception {
        for (String name : List.of("", "1x", "a b", "if", "what", "stable", "\u00e9")) {
            assertRefuses("cannot be the name", name, "main.eigs", "$x is 1\n");
        }
        assertRefuses("name of a builtin", "len", "main.eigs", "$x is 1\n");
    }

    @Test
    void aNameThatCodeReachesAsTextIsRefused() throws Exception {
        assertRefuses("'eval' at main.eigs:2", "z", "main.eigs", "$x is 1\nprint of (eval of \"x\")\n");
        assertRefuses("'eval' at main.eigs:2", "z", "main.eigs", "$x is 1\neval of \"z is 2\"\n");
        assertRefuses("'eval' at main.eigs:2", "z", "main.eigs", "define f($x, code) as:\n    return eval of code\n");
        assertRefuses("'eval' in", "z", "main.eigs", "run is eval\ndefine f($x) as:\n    return run of \"x\"\n");
        assertRefuses("'state_at'", "z", "main.eigs", "$x is 1\nprint of (state_at of 1)\n");
        assertRefuses("'who is'", "z", "main.eigs", "$x is 1\nprint of (who is x)\n");
        assertRefuses("history", "z", "main.eigs", "x is 1\ndefine f($x) as:\n    x is 2\nprint of (prev of x)\n");
        assertRefuses("'load_file' in", "z", "main.eigs", "$x is 1\nload_file of (\"a\" + \".eigs\")\n");
        assertRefuses("cannot be found", "z", "main.eigs", "$x is 1\nload_file of \"gone.eigs\"\n");
        assertRefuses(
                "as a value at main.eigs:2", "z", "m.eigs", "$x is 1\n", "main.eigs", "import m\nprint of m[\"x\"]\n");
        assertRefuses(
                "cannot be followed",
                "z",
                "m.eigs",
                "$x is 1\n",
                "main.eigs",
                "load_file of (\"m\" + \".eigs\")\nprint of x\n");
        assertRefuses("code in the string", "z", "m.eigs", "$x is 1\n", "main.eigs", "code is \"import m\\nm.x\"\n");
    }

    @Test
    void whatIsNotTheUsersToChangeIsRefused() throws Exception {
        assertRefuses("standard module", "z", "main.eigs", "import stats\nprint of stats.$mean\n");
        assertRefuses("package", "z", "eigs_modules/p/p.eigs", "x is 1\n", "main.eigs", "import p\nprint of p.$x\n");
        assertRefuses("may mean the builtin", "z", "main.eigs", "$print of 1\n");
        assertRefuses("bound nowhere", "z", "main.eigs", "print of $x\n");
        assertRefuses("is a key", "z", "main.eigs", "d is {}\nprint of d.$x\n");
        assertRefuses(
                "syntax error, at main.eigs:2", "z", "m.eigs", "$x is 1\n", "main.eigs", "import m\nprint of (m.x +\n");
    }

    @Test
    void aSyntaxErrorElsewhereMattersOnlyIfItMayHideAUse() throws Exception {
        assertRenames("m.eigs", "$@ is 1\n", "other.eigs", "x is (\n");
        assertRefuses("syntax error, at other.eigs:1", "z", "other.eigs", "import m,\nprint of m.x\n");
    }

    @Test
    void aLinkToAFolderIsNotSearched(@TempDir Path outside) throws Exception {
        Path main = Path.of(project.write("main.eigs", "$x is 1\n").name());
        Files.writeString(outside.resolve("other.eigs"), "load_file of \"" + main + "\"\nprint of x\n");
        Files.createSymbolicLink(main.resolveSibling("link"), outside);
        assertEquals(Map.of("main.eigs", "z is 1\n"), project.rename("z"));
    }
}
