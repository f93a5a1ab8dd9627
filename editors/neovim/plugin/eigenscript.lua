-- EigenScript for Neovim 0.11 or later. The colours come from the language server too.
vim.filetype.add({ extension = { eigs = "eigenscript" } })

vim.lsp.config("eigenlsp", {
  cmd = { "eigenlsp" },
  filetypes = { "eigenscript" },
  root_markers = { "eigs.json", ".git" },
})
vim.lsp.enable("eigenlsp")
