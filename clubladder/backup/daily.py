def keep() -> None:
    pass
