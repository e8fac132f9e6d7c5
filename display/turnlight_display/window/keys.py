"""Which key of the keyboard works which button."""

import pygame

Button = tuple[int, str]  # The seat (0 is the console), and the button's name.
SEAT_BUTTONS = ("a", "b", "c", "done")

_SEATS = ("QWER", "ASDF", "ZXCV", "UIOP", "JKL;", "M,./", "7890", "TYGH")
_CONSOLE = {
    "a": (pygame.K_1, "1"),
    "b": (pygame.K_2, "2"),
    "c": (pygame.K_3, "3"),
    "done": (pygame.K_SPACE, "Space"),
    "hurt": (pygame.K_4, "4"),
    "tag": (pygame.K_5, "5"),
    "undo": (pygame.K_BACKSPACE, "Bksp"),
    "menu": (pygame.K_ESCAPE, "Esc"),
    "knob": (pygame.K_RETURN, "Enter"),
}
_KEYS: dict[Button, tuple[int, str]] = {(0, name): key for name, key in _CONSOLE.items()} | {
    (seat, name): (ord(letter.lower()), letter)
    for seat, letters in enumerate(_SEATS, 1)
    for name, letter in zip(SEAT_BUTTONS, letters, strict=True)
}

PRINTED = {button: printed for button, (_, printed) in _KEYS.items()}
BUTTONS = {code: button for button, (code, _) in _KEYS.items()}
BUTTONS |= {pygame.K_KP_ENTER: (0, "knob"), pygame.K_TAB: (0, "a")}
SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
UPWARDS = {pygame.K_DOWN: -1, pygame.K_UP: 1}
PAGES = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
EINK, HELP, TV = pygame.K_F2, pygame.K_F1, pygame.K_F11
# The number pad always writes. The top row does on a page that takes a number, where Tab is A.
PAD = {getattr(pygame, f"K_KP{n}"): str(n) for n in range(10)} | {pygame.K_KP_MINUS: "-"}
PAD[pygame.K_KP_PERIOD] = "\b"  # It is also Del.
TOP_ROW = {ord(sign): sign for sign in "0123456789-"}
