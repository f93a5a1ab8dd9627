/** The threads on which the handlers of the module {@code web} run. */
@NullMarked
package org.eigenscript.net.web;

import org.jspecify.annotations.NullMarked;
