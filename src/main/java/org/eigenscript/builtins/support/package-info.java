/** What many builtins share: checks of sizes, lists of numbers, reading input and waiting. */
@NullMarked
package org.eigenscript.builtins.support;

import org.jspecify.annotations.NullMarked;
