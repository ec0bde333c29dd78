"""Tables in memory. This folder is off the reading path: it has checks and speed, and no maths.

It arranges that the core is asked about each distinct value once, and hands the answers to the
rows. Each file imports only those above it.

column    a column as its distinct values, and a code for each row
places    where each row finds its answers
sheet     all the rows of a table, and their counts
dataset   a table or some of its rows: what users hold
text      whether a column of strings is free text
cells     a caller's cells, checked
rows      a caller's lists, dicts, arrays and frames, as columns
making    make_dataset and as_text
fitted    what this folder needs to know about recipes and models
matching  new rows, lined up with a model's features
scoring   many rows' scores
fitting   `fit`, and the refusal of recipes that mean nothing
"""
