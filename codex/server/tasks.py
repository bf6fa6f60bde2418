"""What workers do for the endpoints. Workers import this module, so it leaves FastAPI out."""


def nothing() -> None:
    pass
