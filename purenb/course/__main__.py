"""python -m purenb.course start|grade|run|gradescope"""

from purenb.course.command import main

raise SystemExit(main())
