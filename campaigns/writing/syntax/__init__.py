"""Typed text to tokens, with markdown-it, and tokens to HTML, plain text or markup again."""
