vim.bo.commentstring = "# %s"
vim.bo.comments = "b:#"
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.softtabstop = 4

-- A new line goes one level deeper after a header, and otherwise level with the line above.
vim.bo.indentexpr = [[indent(prevnonblank(v:lnum - 1)) + (getline(prevnonblank(v:lnum - 1)) =~ '^[^#]*:\s*\(#.*\)\=$') * shiftwidth()]]
vim.bo.indentkeys = "o,O"

vim.b.undo_ftplugin = "setlocal commentstring< comments< expandtab< shiftwidth< softtabstop< indentexpr< indentkeys<"
