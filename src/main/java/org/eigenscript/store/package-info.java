/** The record store: a paged file with a journal, a lock and an index of keys. It touches no script value. */
@NullMarked
package org.eigenscript.store;

import org.jspecify.annotations.NullMarked;
