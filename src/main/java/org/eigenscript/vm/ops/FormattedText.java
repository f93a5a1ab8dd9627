package org.eigenscript.vm.ops;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.syntax.FormatSpec;
import org.eigenscript.vm.library.Caller;

/** Lays a value out by a {@link FormatSpec}. A whole number below 2^53 comes out as Python's int would, and any other as its float. */
public final class FormattedText {
    private final FormatSpec spec;
    private final TextBuffer out;

    private FormattedText(FormatSpec spec, TextBuffer out) {
        this.spec = spec;
        this.out = out;
    }

    /** Reads a string as a spec, and raises if it is none. */
    public static FormatSpec spec(long string) {
        try {
            return FormatSpec.parse(Strings.text(string));
        } catch (FormatSpec.Invalid e) {
            throw ScriptError.value(e.getMessage());
        }
    }

    /** The text as an owned string. */
    public static long string(Caller caller, long value, FormatSpec spec) {
        TextBuffer out = new TextBuffer(caller.heap());
        add(caller, out, value, spec);
        return out.string();
    }

    /** Adds the text to a buffer. */
    public static void add(Caller caller, TextBuffer out, long value, FormatSpec spec) {
        FormattedText text = new FormattedText(spec, out);
        if (spec.needsNumber() && !Value.isNumber(value)) {
            throw ScriptError.type("this format spec requires a number, got " + Value.typeLabel(value));
        }
        if (spec.needsNumber() || (Value.isDouble(value) && spec.type() != 's')) {
            // Adding zero drops the sign of -0, which is a whole number.
            text.number(Value.number(value) + 0.0);
            return;
        }
        Heap heap = caller.heap();
        long string = ValueText.string(caller, value);
        try {
            text.text(heap, string);
        } finally {
            heap.release(string);
        }
    }

    private void text(Heap heap, long string) {
        boolean cuts = spec.precision() >= 0;
        int count = Characters.count(heap, string, cuts ? spec.precision() : spec.width());
        int end = cuts ? 0 : Strings.length(string);
        for (int i = 0; cuts && i < count; i++) {
            end = Characters.next(string, end);
        }
        int padding = Math.max(0, spec.width() - count);
        int before = padding * spec.halvesBefore(false) / 2;
        pad(before);
        out.addString(string, 0, end);
        pad(padding - before);
    }

    private void number(double number) {
        if (spec.isForWholeNumbers() && number != Math.rint(number)) {
            throw ScriptError.value("format type '" + spec.type() + "' requires a whole number, got "
                    + NumberText.inMessage(number) + " (use '.0f' to round it)");
        }
        String body = Digits.of(Math.abs(number), spec);
        boolean isNegative = number < 0 && !(spec.dropsZeroSign() && isZero(body));
        String prefix = isNegative ? "-" : spec.sign() == '+' ? "+" : spec.sign() == ' ' ? " " : "";
        if (spec.alternate() && spec.radix() != 10) {
            prefix += "0" + spec.type();
        }
        char align = spec.alignment(true);
        int whole = 0;
        int digits = 0;
        if (spec.grouping() != FormatSpec.ABSENT) {
            while (whole < body.length()
                    && (spec.radix() != 10 || (body.charAt(whole) >= '0' && body.charAt(whole) <= '9'))) {
                whole++;
            }
            // Zeros that pad a number are grouped with its own digits.
            int room = align == '=' && spec.padding().equals("0")
                    ? spec.width() - prefix.length() - (body.length() - whole)
                    : 0;
            digits = Math.max(whole, room - (room - 1) / (groupSize() + 1));
        }
        int length = prefix.length() + digits + Math.max(0, digits - 1) / groupSize() + body.length() - whole;
        int padding = Math.max(0, spec.width() - length);
        int before = padding * spec.halvesBefore(true) / 2;
        pad(align == '=' ? 0 : before);
        out.add(prefix);
        pad(align == '=' ? before : 0);
        int size = groupSize();
        for (int left = digits, inGroup = (digits - 1) % size; left > 0; left--) {
            out.addByte(left > whole ? '0' : body.charAt(whole - left));
            if (inGroup-- == 0 && left > 1) {
                out.addByte(spec.grouping());
                inGroup = size - 1;
            }
        }
        for (int i = whole; i < body.length(); i++) {
            out.addByte(body.charAt(i));
        }
        pad(padding - before);
    }

    private int groupSize() {
        return spec.radix() == 10 ? 3 : 4;
    }

    private static boolean isZero(String body) {
        for (int i = 0; i < body.length(); i++) {
            if (body.charAt(i) >= '1' && body.charAt(i) <= '9') {
                return false;
            }
        }
        return true;
    }

    private void pad(int count) {
        String fill = spec.padding();
        for (int i = 0; i < count; i++) {
            out.add(fill);
        }
    }
}
