"""The package's exception."""

from ._native import status_message


class Error(ValueError):
    """The library refused a call. `status` is the number of the C API's `MIDQ_ERROR_` constant."""

    def __init__(self, status: int, detail: str = "") -> None:
        super().__init__(status, detail)
        self.status = status

    def __str__(self) -> str:
        message = status_message(self.status)
        return f"{message}: {self.args[1]}" if self.args[1] else message
