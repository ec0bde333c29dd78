"""Sphinx's settings."""

project = html_title = "purenb"
extensions = ["myst_parser"]
myst_heading_anchors = 3
smartquotes = False
html_theme = "furo"
html_static_path = ["book.css"]
html_css_files = ["book.css"]
html_show_copyright = html_show_sourcelink = html_copy_source = False
suppress_warnings = ["misc.highlighting_failure"]
