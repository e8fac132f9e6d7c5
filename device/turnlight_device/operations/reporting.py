"""The reports that a GM can ask for."""

from pathlib import Path
from typing import Literal

from turnlight_device.campaign.model import Campaign, as_combatant, is_absent
from turnlight_device.campaign.resting import spell
from turnlight_device.campaign.store import Campaigns
from turnlight_device.reports.document import Block, Document, Heading
from turnlight_device.reports.write_ups import full_log, recap, roster_grid, state_sheet
from turnlight_device.saves import visiting
from turnlight_rules.systems import load_system
from turnlight_rules.text import counted

ReportKind = Literal["recap", "gm-log", "sheet", "gm-sheet", "party", "gm-party"]


def report(data: Path, kind: ReportKind, fight: int | None = None) -> Document:
    """By default of the fight on the table, or of the chosen campaign."""
    if kind in ("party", "gm-party"):
        return party_sheet(Campaigns(data).load(), monsters=kind == "gm-party")
    with visiting(data) as saves:
        if kind in ("sheet", "gm-sheet"):
            return state_sheet(saves, fight, gm=kind == "gm-sheet")
        return (full_log if kind == "gm-log" else recap)(saves, fight)


def party_sheet(campaign: Campaign, *, monsters: bool = False) -> Document:
    """The party between fights. With its monsters, it is for the GM alone."""
    party = (
        (one["name"], campaign.table(as_combatant(one)), is_absent(one)) for one in campaign.party
    )
    blocks: list[Block] = [Heading("Party"), roster_grid(party)]
    if monsters and campaign.monsters:
        foes = ((one["name"], campaign.table(one), False) for one in campaign.monsters)
        blocks += [Heading("Monsters"), roster_grid(foes)]
    facts = [load_system(campaign.system).title, counted(len(campaign.reviewed), "fight")]
    if campaign.rested:
        facts.append(f"{spell(campaign.rested)} of rest")
    return Document(campaign.name, " · ".join(facts), blocks)
