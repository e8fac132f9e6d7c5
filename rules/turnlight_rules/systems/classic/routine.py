"""What is routine in classic."""

from turnlight_rules.routine import Question, Role, Routine


class ClassicRoutine(Routine):
    questions = {
        "target": Question(Role.TARGET),
        "damage": Question(miss=0),
        "reaction": Question(usual="attack"),
    }
