package org.eigenscript.jit.ir;

/** A relation between two words or two numbers. {@code BELOW} and {@code ABOVE} compare without sign. */
public enum Condition {
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    GREATER_EQUAL(">="),
    GREATER(">"),
    LESS_EQUAL("<="),
    BELOW("<u"),
    ABOVE_EQUAL(">=u"),
    ABOVE(">u"),
    BELOW_EQUAL("<=u");

    private final String symbol;

    Condition(String symbol) {
        this.symbol = symbol;
    }

    /** How listings write it. */
    public String symbol() {
        return symbol;
    }

    public boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }

    public Condition negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> GREATER_EQUAL;
            case GREATER_EQUAL -> LESS;
            case GREATER -> LESS_EQUAL;
            case LESS_EQUAL -> GREATER;
            case BELOW -> ABOVE_EQUAL;
            case ABOVE_EQUAL -> BELOW;
            case ABOVE -> BELOW_EQUAL;
            case BELOW_EQUAL -> ABOVE;
        };
    }

    /** The same relation with its sides exchanged. */
    public Condition swapped() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case GREATER_EQUAL -> LESS_EQUAL;
            case GREATER -> LESS;
            case LESS_EQUAL -> GREATER_EQUAL;
            case BELOW -> ABOVE;
            case ABOVE_EQUAL -> BELOW_EQUAL;
            case ABOVE -> BELOW;
            case BELOW_EQUAL -> ABOVE_EQUAL;
        };
    }

    public boolean holds(long left, long right) {
        return switch (this) {
            case EQUAL -> left == right;
            case LESS -> left < right;
            case GREATER -> left > right;
            case BELOW -> Long.compareUnsigned(left, right) < 0;
            case ABOVE -> Long.compareUnsigned(left, right) > 0;
            case NOT_EQUAL, GREATER_EQUAL, LESS_EQUAL, ABOVE_EQUAL, BELOW_EQUAL ->
                !negated().holds(left, right);
        };
    }
}
