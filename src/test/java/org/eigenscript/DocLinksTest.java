package org.eigenscript;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.testing.Manual;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every relative link in the manual names a file that exists and, if it has an anchor, a heading of that file. */
class DocLinksTest {
    private static final Pattern CODE_BLOCK = Pattern.compile("^```.*?^```", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern CODE_SPAN = Pattern.compile("`[^`\n]*`");
    private static final Pattern HEADING = Pattern.compile("^#+ (.*)$", Pattern.MULTILINE);
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\\)");

    @Test
    void everyLinkResolves() throws IOException {
        List<Path> pages = Manual.pages();
        assertFalse(pages.isEmpty());
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (String link : brokenLinks(page)) {
                broken.add(page + ": " + link);
            }
        }
        assertEquals(List.of(), broken);
    }

    @Test
    void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("other.md"), """
                # The `file` format, version 1
                ## Twice
                ## Twice
                ```sh
                # comment
                ```
                """);
        Path page = Files.writeString(folder.resolve("page.md"), """
                # Top
                [a](other.md) [b](other.md#the-file-format-version-1) [c](other.md#twice-1) [d](#top)
                [e](https://example.com/gone.md) `xs[0](code)`
                [f](gone.md) [`g`](other.md#comment) [h](#bottom)
                """);
        assertEquals(List.of("](gone.md)", "](other.md#comment)", "](#bottom)"), brokenLinks(page));
    }

    private static List<String> brokenLinks(Path page) throws IOException {
        List<String> broken = new ArrayList<>();
        Matcher link = RELATIVE_LINK.matcher(CODE_SPAN.matcher(prose(page)).replaceAll(""));
        while (link.find()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            String anchor = link.group(2);
            if (!Files.exists(target) || (anchor != null && !anchors(target).contains(anchor))) {
                broken.add(link.group());
            }
        }
        return broken;
    }

    /** As GitHub makes them: lower case, no punctuation, dashes for spaces, and a number after a repeat. */
    private static Set<String> anchors(Path page) throws IOException {
        Set<String> anchors = new HashSet<>();
        Matcher heading = HEADING.matcher(prose(page));
        while (heading.find()) {
            String name = heading.group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                    .replace(' ', '-');
            String anchor = name;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = name + "-" + repeat;
            }
        }
        return anchors;
    }

    private static String prose(Path page) throws IOException {
        return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
    }
}
