package org.eigenscript.tools.lint;

/**
 * The kinds of finding. Tools and suppression comments match on the ids, so an id never changes its meaning. The gaps
 * in the numbers are mistakes that the parser refuses. The U codes mark code that needs an upgrade from release 0.1.0.
 */
public enum Code {
    UNREADABLE("E000", Severity.ERROR),
    PARSE_ERROR("E002", Severity.ERROR),
    UNDEFINED_NAME("E003", Severity.ERROR),
    COMPILE_ERROR("E004", Severity.ERROR),
    UNUSED_VARIABLE("W001", Severity.WARNING),
    UNUSED_PARAMETER("W002", Severity.WARNING),
    UNREACHABLE("W003", Severity.WARNING),
    DUPLICATE_KEY("W010", Severity.WARNING),
    BUILTIN_ASSIGNED("W012", Severity.WARNING),
    BUILTIN_DEFINED("W013", Severity.WARNING),
    AMBIGUOUS_LOOP("W014", Severity.WARNING),
    FUNCTION_OVERWRITTEN("W015", Severity.WARNING),
    BARE_PREDICATE("W016", Severity.WARNING),
    ONE_ITEM_ARGUMENTS("W017", Severity.WARNING),
    MISSPELLED_KIND("W018", Severity.WARNING),
    DISCARDED_QUERY("W019", Severity.WARNING),
    IDLE_UNOBSERVED("W020", Severity.WARNING),
    LIBRARY_FUNCTION("W021", Severity.HINT),
    TOO_MANY_ARGUMENTS("W022", Severity.WARNING),
    PARTLY_LOCAL("W023", Severity.WARNING),
    MIXED_TRAJECTORY("W024", Severity.WARNING),
    MISSING_MEMBER("W025", Severity.WARNING),
    TOO_FEW_ARGUMENTS("W026", Severity.WARNING),
    GLOBAL_OVERWRITTEN("W027", Severity.WARNING),
    PRINTS_ONLY_PART("W028", Severity.WARNING),
    NEGATED_OPERATION("U001", Severity.HINT),
    ENDED_VARIABLE("U002", Severity.WARNING),
    REMOVED_BUILTIN("U003", Severity.ERROR),
    TESTED_FOR_FAILURE("U004", Severity.WARNING),
    IMPORT_OUT_OF_REACH("U005", Severity.WARNING),
    OBSERVED_VALUE("U006", Severity.ERROR),
    UNBUFFERED_CHANNEL("U007", Severity.HINT);

    private final String id;
    private final Severity severity;

    Code(String id, Severity severity) {
        this.id = id;
        this.severity = severity;
    }

    public String id() {
        return id;
    }

    public Severity severity() {
        return severity;
    }
}
