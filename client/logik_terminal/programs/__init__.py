"""Programs on pipes, in any language: measured against each other, or seated on a server. Nothing here prints."""
