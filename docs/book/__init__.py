"""What docs/build.py needs: pages for Sphinx, the source beside its comments, and notebooks."""
