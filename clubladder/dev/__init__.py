"""What `make dev` runs. The `clubladder` command cannot reach it."""
