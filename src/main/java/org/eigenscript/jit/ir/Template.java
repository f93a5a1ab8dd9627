package org.eigenscript.jit.ir;

import org.eigenscript.heap.Kind;

/**
 * The layout of an object that machine code allocates.
 *
 * @param offsets where each input goes; each fills a word
 * @param storageField the field that gets the address of the object's own tail, which follows it, or 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record Template(Kind kind, int bytes, int[] offsets, int storageField) {}
