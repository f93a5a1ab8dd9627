package org.eigenscript.syntax.tree;

/** The words that ask about a variable. */
public enum Question {
    WHAT,
    WHO,
    WHEN,
    WHERE,
    WHY,
    HOW,
    PREV
}
