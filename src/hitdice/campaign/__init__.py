"""A campaign: one file that holds the table as it stands and the journal of how it got there."""

from hitdice.campaign.campaign import Campaign, Stale, Unconfirmed
from hitdice.campaign.creature_odds import Fate
from hitdice.campaign.entries import Entry, Pending
from hitdice.campaign.orders import Order, read_line, read_order
from hitdice.campaign.perform_order import Question, Step, perform
from hitdice.campaign.preview import Preview, Risk, preview, risks
from hitdice.rules.core.wording import percent

__all__ = [
    "Campaign",
    "Entry",
    "Fate",
    "Order",
    "Pending",
    "Preview",
    "Question",
    "Risk",
    "Stale",
    "Step",
    "Unconfirmed",
    "percent",
    "perform",
    "preview",
    "read_line",
    "read_order",
    "risks",
]
