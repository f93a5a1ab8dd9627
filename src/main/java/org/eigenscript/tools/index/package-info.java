/** What the names in a project's files mean, worked out without running them. */
@NullMarked
package org.eigenscript.tools.index;

import org.jspecify.annotations.NullMarked;
