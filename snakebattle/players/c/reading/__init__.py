"""What a C file declares, and what its function wants to be given. Nothing here runs a compiler."""
