#!/usr/bin/env python
from clubladder.cli import main

if __name__ == "__main__":
    main()
