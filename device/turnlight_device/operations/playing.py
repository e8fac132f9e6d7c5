"""Changing the fight on the table."""

import logging
from contextlib import suppress
from typing import NamedTuple

from turnlight_device.campaign.mustering import arrival
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_device.game import Game
from turnlight_device.operations.bestiary import with_sheet
from turnlight_device.operations.fight_edits import check_campaign
from turnlight_rules import commands
from turnlight_rules.amending import amendment, past_wounds
from turnlight_rules.corrections import Add, Correction, SetScene
from turnlight_rules.encounter import Heading
from turnlight_rules.errors import Refused
from turnlight_rules.fields import read
from turnlight_rules.state import AnyCombatant
from turnlight_rules.view import View

log = logging.getLogger(__name__)


def add_combatant(game: Game, fields: Fields) -> None:
    """By their name they get a sheet: the campaign's, else the bestiary's."""
    fight, campaign = game.now.fight, None
    with suppress(Refused):  # There is none, or its file is broken: the fight goes on without.
        campaign = Campaigns(game.data).load(name) if (name := fight.scene.campaign) else None
    if campaign:
        fields = arrival(campaign, fields, fight)
    try:
        fields = with_sheet(game.data, game.now.system.id, fields, campaign)
    except Refused as why:
        log.warning("Added with no sheet: %s", why)
    game.correct(Add(fields))


def correct(game: Game, correction: Correction) -> None:
    """Any correction, as a command or the page may give."""
    if isinstance(correction, SetScene) and correction.field == "campaign":
        check_campaign(game, correction.value)
    if isinstance(correction, Add):
        add_combatant(game, correction.fields)
    else:
        game.correct(correction)


class Amendable(NamedTuple):
    id: int
    who: AnyCombatant
    amount: int
    told: str
    when: str


def amendable(game: Game, view: View) -> list[Amendable]:
    """The damage and healing that this viewer knows of, the latest first."""
    seen, found = {who.id: who for who in view.combatants}, []
    for wound, _, secret, chapter in past_wounds(game.log()):
        if (who := seen.get(wound.who)) and (view.gm or not secret):
            told = f"{who.name} {'healed' if wound.healing else 'took'} {wound.amount}"
            found.append(Amendable(wound.id, who, wound.amount, told, chapter))
    return found


def amend(game: Game, wound: int, amount: int) -> None:
    game.correct(amendment(game.now, past_wounds(game.log()), wound, amount))


def command(game: Game, words: list[str]) -> None:
    """One of the rules' own commands."""
    if words[0].casefold() == "pace" and len(words) == 2 and not game.running:
        game.pace = read(Heading, {"pace": words[1]}).pace or game.pace
    elif words[0].casefold() in commands.ANSWERS:
        game.answer_in_words(words)
    elif words[0].casefold() == "amend":
        game.correct(commands.amend(game.now, game.log(), words))
    else:
        correct(game, commands.correction(game.now.fight, words))
