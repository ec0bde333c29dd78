"""The course kit. docs/course.md is the instructor's page.

exercises   what is set, and the cases that mark it
tasks       the three exercises that have no solution in this package
folder      writes a student's folder from the real source
handout     the text that goes in it
loading     puts a student's functions in place of purenb's
child       runs one exercise's cases, in a process of its own
grading     starts those processes, and marks what they found
gradescope  the autograder bundle
command     the command line
"""
