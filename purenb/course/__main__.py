"""python -m purenb.course start|grade|grade-all|run|gradescope"""

from purenb.course.command import main

raise SystemExit(main())
