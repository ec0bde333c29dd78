"""python -m purenb FILE [METHOD [TRANSFORMATION]]"""

from purenb.cli.main import main

raise SystemExit(main())
