/** The builtins on tasks, threads and channels. */
@NullMarked
package org.eigenscript.builtins.concurrent;

import org.jspecify.annotations.NullMarked;
