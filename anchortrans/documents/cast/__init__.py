"""The people of a text: whether the text is a story, and who is who."""
