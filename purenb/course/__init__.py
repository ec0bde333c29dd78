"""The course kit. docs/course.md is the instructor's page.

Setting an assignment:

    setting      Exercise and Assignment, in which every assignment is written
    filter/      build a spam filter from an empty file
    practice/    fill gaps in purenb's own source (tasks.py has the three that purenb lacks)
    catalogue    which assignment is meant, and an instructor's own
    stubs, handout, folder      what a student is given

Marking it:

    key          one seed's calls and answers, as plain data (answers)
    roster, submission, copying     whose files are whose, and which to mark
    running      starts a child, which loads the code (loading, source) within limits
    grading, hints, feedback        marks, and what to tell the student
    gradescope, command             the autograder bundle, and the command line
"""

from purenb.course.setting import Assignment, Case, Exercise, Raises

__all__ = ["Assignment", "Case", "Exercise", "Raises"]
