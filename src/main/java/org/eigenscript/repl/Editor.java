package org.eigenscript.repl;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.hosting.Session;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.Reference;
import org.jline.reader.Widget;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

/** JLine's line editor, taught the language. Its buffer holds a whole entry, as Java text and not as bytes. */
final class Editor extends LineReaderImpl {
    /** The word that a completion replaces. Nothing in it is quoted. */
    private record Word(String word, String line, int cursor) implements CompletingParsedLine {
        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return rawWordLength();
        }

        @Override
        public int rawWordLength() {
            return word.codePointCount(0, word.length());
        }

        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }
    }

    private final Session session;
    private final Names names;
    private final Supplier<Screen> screen;
    private final Attributes shellSettings;
    private boolean isFinishing;

    Editor(Terminal terminal, Session session, Names names, Supplier<Screen> screen) throws IOException {
        super(terminal, "eigenscript");
        this.session = session;
        this.names = names;
        this.screen = screen;
        shellSettings = terminal.getAttributes();
        configure();
        setHighlighter((_, text) -> highlight(text));
        setParser((line, cursor, context) ->
                new Word(context == ParseContext.COMPLETE ? Bytes.toPlatform(completions().word) : "", line, cursor));
        setCompleter((_, _, candidates) -> completions()
                .choices()
                .forEach((text, shown) -> candidates.add(new Candidate(
                        Bytes.toPlatform(text), Bytes.toPlatform(shown), null, null, null, null, false))));
        bind("enter", this::enter, "\r", "\n");
        bind("indent-or-complete", this::indentOrComplete, "\t");
        bind("unindent-or-delete", this::unindentOrDelete, KeyMap.del(), KeyMap.ctrl('H'));
        bind("suspend", this::suspend, KeyMap.ctrl('Z'));
        bind("insert-and-align", this::insertAndAlign, ":", ")", "]", "}");
        mainKeys().bind(new Reference(ACCEPT_LINE), KeyMap.alt('\r'), KeyMap.alt('\n'));
    }

    private void configure() {
        setVariable(HISTORY_SIZE, HistoryFile.MAX_ENTRIES);
        setVariable(SECONDARY_PROMPT_PATTERN, screen.get().paint(TextRole.PROMPT, Frontend.CONTINUATION));
        setVariable(TAB_WIDTH, Indentation.STEP);
        setVariable(FEATURES_MAX_BUFFER_SIZE, 20_000);
        setOpt(Option.DISABLE_EVENT_EXPANSION);
        setOpt(Option.COMPLETE_IN_WORD);
        unsetOpt(Option.HISTORY_REDUCE_BLANKS);
        unsetOpt(Option.HISTORY_IGNORE_SPACE);
        unsetOpt(Option.INSERT_TAB);
    }

    /** The style of the part of a choice that has been typed already. */
    @Override
    protected AttributedStyle getCompletionStyleStarting(boolean inMenu) {
        return screen.get().hasColour() ? super.getCompletionStyleStarting(inMenu) : AttributedStyle.DEFAULT;
    }

    private KeyMap<Binding> mainKeys() {
        return Objects.requireNonNull(getKeyMaps().get(MAIN));
    }

    private void bind(String name, Widget widget, String... keys) {
        getWidgets().put(name, widget);
        mainKeys().bind(new Reference(name), keys);
    }

    private String beforeCursor() {
        return Bytes.fromPlatform(buf.upToCursor());
    }

    private Completions completions() {
        return session.look(() -> new Completions(names, session.thread().host(), beforeCursor()));
    }

    private AttributedString highlight(String text) {
        // A pasted control character must not reach the terminal as itself.
        String printable = Bytes.fromPlatform(text.replaceAll("[\\p{Cc}&&[^\n\t]]", "?"));
        return AttributedString.fromAnsi(Bytes.toPlatform(new Colours(names, screen.get()).paint(printable)));
    }

    /** Runs the entry if it is complete and the cursor is on its last line, and otherwise starts a new line. */
    private boolean enter() {
        boolean isOnLastLine = buf.substring(buf.cursor()).strip().isEmpty()
                || !buf.substring(buf.cursor()).contains("\n");
        if (isOnLastLine && Entries.isComplete(Bytes.fromPlatform(buf.toString()))) {
            return acceptLine();
        }
        int indent = Indentation.next(beforeCursor());
        buf.write('\n');
        // Text that arrives faster than anyone types is a paste without brackets, and brings its own indentation.
        if (peekCharacter(1) < 0) {
            buf.write(" ".repeat(indent));
        }
        return true;
    }

    private boolean indentOrComplete() {
        String line = Indentation.lastLine(buf.upToCursor());
        if (!line.isBlank()) {
            return completePrefix();
        }
        buf.write(" ".repeat(Indentation.STEP - Indentation.of(line) % Indentation.STEP));
        return true;
    }

    private boolean unindentOrDelete() {
        String line = Indentation.lastLine(buf.upToCursor());
        if (!line.matches(" +")) {
            return backwardDeleteChar();
        }
        buf.backspace((line.length() - 1) % Indentation.STEP + 1);
        return true;
    }

    private boolean insertAndAlign() {
        selfInsert();
        String line = Indentation.lastLine(buf.upToCursor());
        int surplus = Indentation.of(line) - Indentation.settled(beforeCursor());
        if (surplus > 0 && line.startsWith(" ".repeat(surplus))) {
            int cursor = buf.cursor();
            buf.cursor(cursor - line.codePointCount(0, line.length()));
            buf.delete(surplus);
            buf.cursor(cursor - surplus);
        }
        return true;
    }

    /** While the editor reads, the terminal sends no signals. So this stops the job as the terminal would have. */
    private boolean suspend() {
        isFinishing = true;
        redisplay();
        isFinishing = false;
        Attributes editing = terminal.getAttributes();
        terminal.setAttributes(shellSettings);
        terminal.writer().print(BRACKETED_PASTE_OFF);
        terminal.flush();
        try {
            return new ProcessBuilder("sh", "-c", "kill -TSTP 0").start().waitFor() == 0;
        } catch (IOException | InterruptedException e) {
            return false;
        } finally {
            terminal.setAttributes(editing);
            terminal.writer().print(BRACKETED_PASTE_ON);
            terminal.flush();
        }
    }

    /** Shows the signature of the function at the cursor below the entry, when nothing else needs that place. */
    @Override
    protected void redisplay(boolean flush) {
        AttributedString hint = post == null && !isFinishing && state == State.NORMAL ? hint() : null;
        if (hint == null) {
            super.redisplay(flush);
            return;
        }
        post = () -> hint;
        try {
            super.redisplay(flush);
        } finally {
            post = null;
        }
    }

    private @Nullable AttributedString hint() {
        String callee = new Typed(Commands.codeOf(beforeCursor())).callee();
        Names.Usage usage = callee.isEmpty() ? null : session.look(() -> names.usage(callee));
        if (usage == null) {
            return null;
        }
        Screen now = screen.get();
        String text = " ".repeat(Frontend.PROMPT.length()) + usage.call() + "  "
                + usage.doc().replace('\n', ' ');
        return AttributedString.fromAnsi(
                Bytes.toPlatform(now.paint(TextRole.FAINT, Screen.clip(text.stripTrailing(), now.columns() - 1))));
    }

    @Override
    protected void doCleanup(boolean newLine) {
        isFinishing = true;
        try {
            super.doCleanup(newLine);
        } finally {
            isFinishing = false;
        }
    }
}
