"""python -m purenb.compare FILE"""

from purenb.cli.compare import main

if __name__ == "__main__":
    raise SystemExit(main())
