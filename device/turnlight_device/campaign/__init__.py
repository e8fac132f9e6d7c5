"""Campaigns, and what comes after a fight. Import this only when it is needed.

    campaigns = Campaigns(data)
    campaigns.create(Campaign("Salt Road", "openrpg"))
    with campaigns.editing() as campaign:              # The chosen one; stored on leaving.
        campaign.put_member({"name": "Tamsin", "seat": 1, "hp": 12})
        campaign.put_monster({"name": "Raider", "hp": 8})
        rest(campaign, minutes_in("8 hours"))
    game.start(muster(campaigns, encounter))           # Any prepared encounter.
    for found in waiting(campaigns, game.saves):       # Or review(...) for one fight.
        found.characters[0].changes[0].carried = False
        accept(campaigns, game.saves, found)
    render(recap(game.saves), "html")                  # Or full_log, state_sheet, party_sheet.
    restore(read_backup(backup(data)), data, game.saves)

Mistakes raise Refused or BadFile, and change nothing. What takes a `Saves` runs on the thread that
owns it: the loop's for `game.saves`, or any other with its own `Saves(data, guest=True)`.
"""

from turnlight_device.campaign.archive import BACKUP_BYTES, Backup, backup, read_backup
from turnlight_device.campaign.changes import Change, Character
from turnlight_device.campaign.condition import set_fields
from turnlight_device.campaign.document import FORMATS, Document, render
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.mustering import arrival, muster
from turnlight_device.campaign.reports import full_log, party_sheet, recap, state_sheet
from turnlight_device.campaign.resting import UNITS, minutes_in, rest
from turnlight_device.campaign.restoring import restore
from turnlight_device.campaign.reviewing import Review, accept, keep_party, review, waiting
from turnlight_device.campaign.store import Campaigns

__all__ = [
    "BACKUP_BYTES",
    "FORMATS",
    "UNITS",
    "Backup",
    "Campaign",
    "Campaigns",
    "Change",
    "Character",
    "Document",
    "Review",
    "accept",
    "arrival",
    "backup",
    "full_log",
    "keep_party",
    "minutes_in",
    "muster",
    "party_sheet",
    "read_backup",
    "recap",
    "render",
    "rest",
    "restore",
    "review",
    "set_fields",
    "state_sheet",
    "waiting",
]
