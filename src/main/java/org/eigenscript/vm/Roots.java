package org.eigenscript.vm;

/** Receives the values that keep the rest of the heap alive, each with words for where it is held. */
public interface Roots {
    void add(String holder, long value);
}
