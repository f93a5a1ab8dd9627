/** Record and replay: a run's inputs go to a tape, and a later run takes them from it. */
@NullMarked
package org.eigenscript.tape;

import org.jspecify.annotations.NullMarked;
