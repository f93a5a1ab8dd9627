/** The everyday tools: the test runner, the formatter, the linter and the index of the library. */
@NullMarked
package org.eigenscript.tools;

import org.jspecify.annotations.NullMarked;
