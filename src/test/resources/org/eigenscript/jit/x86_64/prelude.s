.intel_syntax noprefix
