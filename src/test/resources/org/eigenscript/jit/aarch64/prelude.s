.arch armv8-a
