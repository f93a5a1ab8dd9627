/** The observer: what each binding's assignments say about it, and the history that temporal queries read. */
@NullMarked
package org.eigenscript.observer;

import org.jspecify.annotations.NullMarked;
