"""Changing the fight on the table."""

from turnlight_device.campaign.mustering import arrival
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_device.game import Game
from turnlight_rules import commands
from turnlight_rules.corrections import Add, Correction


def add_combatant(game: Game, fields: Fields) -> None:
    """One who has the name of a campaign's member or monster gets that sheet."""
    if campaign := game.now.fight.scene.campaign:
        fields = arrival(Campaigns(game.data), campaign, fields)
    game.correct(Add(fields))


def correct(game: Game, correction: Correction) -> None:
    """Any correction, as a command or the page may give."""
    if isinstance(correction, Add):
        add_combatant(game, correction.fields)
    else:
        game.correct(correction)


def command(game: Game, words: list[str]) -> None:
    """One of the rules' own commands."""
    if words[0].casefold() in commands.ANSWERS:
        game.answer_in_words(words)
    else:
        correct(game, commands.correction(game.now.fight, words))
