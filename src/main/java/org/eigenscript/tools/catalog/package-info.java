/** What the library offers, as the command line, the REPL and the linter list it. */
@NullMarked
package org.eigenscript.tools.catalog;

import org.jspecify.annotations.NullMarked;
