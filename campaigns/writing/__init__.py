"""A post's text and pictures, from what is typed to what is stored."""
