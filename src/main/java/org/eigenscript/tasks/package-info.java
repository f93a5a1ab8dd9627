/** Concurrency: the scheduler of cooperative tasks, spawned threads, and channels. */
@NullMarked
package org.eigenscript.tasks;

import org.jspecify.annotations.NullMarked;
