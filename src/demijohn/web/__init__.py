"""The local web app: a second skin on `commands`, with hand-made pages for the cellar and the designer."""
