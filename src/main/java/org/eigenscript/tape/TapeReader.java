package org.eigenscript.tape;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;
import org.eigenscript.tape.Tape.Refused;
import org.eigenscript.tape.ValueReader.Malformed;
import org.jspecify.annotations.Nullable;

/** Checks every line of a tape and keeps its inputs, so that damage is found before the program starts. */
final class TapeReader {
    private static final int BLOCK_BYTES = 64 << 10;

    /** A longer first line is no header, and an endless one is refused here. */
    private static final int MAX_HEADER_BYTES = 200;

    private static final int MAX_DIGITS = 18;
    private static final String TRUNCATED = Format.ELLIPSIS + "<truncated";
    private static final String MANUAL = " (docs/reference/tape.md)";

    private final String path;
    private final Deque<Input> inputs = new ArrayDeque<>();
    private final ModuleAnswers modules = new ModuleAnswers();
    private long format;
    private long lineNumber = 1;

    /** Gets every record, if the tape is read for a debugger. No input is kept then. */
    private final @Nullable RecordedRun run;

    private final String refusing;

    private TapeReader(String path, @Nullable RecordedRun run) {
        this.path = path;
        this.run = run;
        refusing = run == null ? "refusing to replay" : "refusing to step";
    }

    static Player player(Host host, String path) throws Refused {
        try (InputStream in = host.openInput(path)) {
            return new TapeReader(path, null).read(in);
        } catch (IOException e) {
            throw new Refused("cannot open EIGS_REPLAY=" + path + ": " + FileErrors.reason(e));
        } catch (OutOfMemoryError e) {
            throw new Refused("the inputs on " + path + " do not fit in memory; refusing to replay" + MANUAL);
        }
    }

    static RecordedRun run(Host host, String path) throws Refused {
        try (InputStream in = host.openInput(path)) {
            RecordedRun run = new RecordedRun();
            new TapeReader(path, run).read(in);
            return run;
        } catch (IOException e) {
            throw new Refused("cannot read tape '" + path + "': " + FileErrors.reason(e));
        } catch (OutOfMemoryError e) {
            throw new Refused(path + " does not fit in memory; refusing to step" + MANUAL);
        }
    }

    private Player read(InputStream in) throws IOException, Refused {
        byte[] block = new byte[BLOCK_BYTES];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int count = in.read(block); count >= 0; count = in.read(block)) {
            int start = 0;
            for (int end = 0; end < count; end++) {
                if (block[end] == '\n') {
                    line.write(block, start, end - start);
                    accept(line.toString(StandardCharsets.ISO_8859_1));
                    line.reset();
                    lineNumber++;
                    start = end + 1;
                }
            }
            line.write(block, start, count - start);
            if (lineNumber == 1 && line.size() > MAX_HEADER_BYTES) {
                break;
            }
        }
        if (lineNumber == 1 && line.size() == 0) {
            throw new Refused("empty replay tape" + Format.DASH + refusing + MANUAL);
        }
        if (line.size() > 0) {
            if (lineNumber == 1) {
                header(line.toString(StandardCharsets.ISO_8859_1));
            }
            throw damaged("the tape ends in the middle of a record");
        }
        return new Player(inputs, format == Format.FIRST_VERSION ? null : modules);
    }

    private void accept(String line) throws Refused {
        if (lineNumber == 1 || isHeader(line)) {
            header(line);
        } else if (!line.isEmpty()) {
            try {
                record(line);
                if (run != null) {
                    inputs.clear();
                    run.add(line);
                }
            } catch (Malformed e) {
                throw damaged(String.valueOf(e.getMessage()));
            }
        }
    }

    private static boolean isHeader(String line) {
        return !line.isEmpty() && line.charAt(0) == Format.HEADER;
    }

    private void header(String line) throws Refused {
        if (!isHeader(line)) {
            throw new Refused("tape has no version header" + Format.DASH
                    + "recorded by a pre-versioning EigenScript or not a tape; " + refusing + MANUAL);
        }
        int space = line.indexOf(' ', 2);
        if (space < 0
                || line.charAt(1) != ' '
                || !isCount(line.substring(2, space))
                || line.length() > MAX_HEADER_BYTES) {
            throw new Refused("malformed tape version header '" + shown(line) + "'; " + refusing + MANUAL);
        }
        long version = Long.parseLong(line.substring(2, space));
        if (version < Format.FIRST_VERSION || version > Format.VERSION) {
            throw new Refused("tape format v" + version + ", this binary reads v" + Format.FIRST_VERSION + " to v"
                    + Format.VERSION + Format.DASH + refusing + "; re-record on this version" + MANUAL);
        }
        if (lineNumber > 1 && version != format) {
            throw damaged("tapes of two formats are joined here");
        }
        format = version;
        if (run != null) {
            run.begin(/* namesEveryCall= */ version != Format.FIRST_VERSION);
        }
        String language = line.substring(space + 1);
        if (!Format.LANGUAGES.contains(language)) {
            throw new Refused("tape recorded on EigenScript " + shown(language) + ", this binary is "
                    + Format.LANGUAGES.getLast() + Format.DASH
                    + refusing + "; a tape is valid only for the version that recorded it" + MANUAL);
        }
    }

    private void record(String line) {
        char kind = line.length() > 2 && line.charAt(1) == ' ' ? line.charAt(0) : ' ';
        switch (kind) {
            case Format.LINE -> require(isCount(line.substring(2)), "expected a line number");
            case Format.DECLARATION ->
                require(isCount(line.substring(endOfName(line) + 1)), "expected a name and a level");
            case Format.END_OF_BLOCKS -> require(isCount(line.substring(2)), "expected a level");
            case Format.SCOPE -> {
                String[] fields = line.split(" ", -1);
                require(
                        fields.length == 4 && isCount(fields[2]) && isCount(fields[3]),
                        "expected a function, a depth and a serial number");
            }
            case Format.FILE -> ValueReader.string(line.substring(2));
            case Format.ASSIGNMENT, Format.OUTER_ASSIGNMENT -> endOfName(line);
            case Format.RESULT, Format.EXTRA_RESULT, Format.ERROR -> {
                int end = endOfName(line);
                inputs.add(input(kind, line.substring(2, end).intern(), line.substring(end + 1)));
            }
            case Format.MODULE -> {
                int end = endOfName(line);
                modules.add(ValueReader.answer(line.substring(2, end), line.substring(end + 1)));
            }
            default -> throw new Malformed("this is no record");
        }
    }

    private static Input input(char kind, String builtin, String value) {
        // No whole value ends as the mark does.
        if (value.endsWith(">") && value.contains(TRUNCATED)) {
            return new Input(kind, builtin, null);
        }
        if (kind == Format.ERROR) {
            ValueReader.error(value);
        } else {
            ValueReader.check(value);
        }
        return new Input(kind, builtin, value);
    }

    private static int endOfName(String line) {
        int end = line.indexOf('=');
        require(end > 2, "expected a name and a value");
        return end;
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new Malformed(problem);
        }
    }

    private static boolean isCount(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= MAX_DIGITS;
    }

    /** Part of a header, in a form that shows a stray carriage return. */
    private static String shown(String text) {
        return text.substring(0, Math.min(text.length(), MAX_HEADER_BYTES)).replace("\r", "\\r");
    }

    private Refused damaged(String problem) {
        return new Refused("damaged tape " + path + ", line " + lineNumber + ": " + problem + "; " + refusing + MANUAL);
    }
}
