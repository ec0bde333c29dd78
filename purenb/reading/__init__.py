"""Files in, datasets out. docs/data-files.md states the rules that these modules follow.

options   what the user has said about the file
source    the file's text, and the refusal of what is no table
grid      text to rows of cells: delimiters and quotes
arff      the same for Weka's format
header    titles and the header
names     the columns' names, and the options that choose columns
cells     one column as written
numbers   which cells are numbers, and what they are worth
spelling  which cells are the same category
kinds     what each column is, and the checks on the label
table     joins the above: read_table
matching  a second file, read to match the first
"""
