/**
 * The record store. It touches no script value.
 *
 * <p>A store's file is a {@link org.eigenscript.store.Log} of changes, so a commit is one append and one sync, which threads
 * that commit together share. {@link org.eigenscript.store.Contents} says, in memory, where each live record lies. Once most
 * of the file is dead, the live records are copied to a new file, which takes its name. A file of format 1 is read where it
 * lies, through the same index, and that same copy converts it before its first change.
 */
@NullMarked
package org.eigenscript.store;

import org.jspecify.annotations.NullMarked;
