"""The writers, one family of formats a module."""
