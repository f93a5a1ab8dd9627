/** The language server, which answers an editor from the index, the linter and the formatter. */
@NullMarked
package org.eigenscript.tools.lsp;

import org.jspecify.annotations.NullMarked;
