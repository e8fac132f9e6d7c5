class PanelError(Exception):
    """A panel can't be used. The message names the cause, and the cure if there is one.

    `fix` is for a cure too long for the table's screen; `doctor` prints it.
    """

    fix = ""

    def mended_by(self, fix: str) -> "PanelError":
        self.fix = fix
        return self
