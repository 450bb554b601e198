"""Looking up, annotating and checking as a server: MCP on standard input and output, or JSON over HTTP."""
