"""A model's working, set out for people. Off the reading path: it reads models, and fits nothing.

layout       tables as aligned text and as HTML
gain         how much one feature tells
factors      one likelihood, written as a teacher would write it
learnt       model.tables()
calculation  model.working(row)
"""
