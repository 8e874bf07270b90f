"""Every control, by its verb."""

from typing import Literal

from carcassonne_bot.chat.controls import Control
from carcassonne_bot.chat.drafts import Draft, Mode
from carcassonne_bot.model.game import GameRef
from carcassonne_bot.model.ids import ResultId, UserId
from carcassonne_bot.model.vote import VoteKind

SetupPage = Literal["rules", "pace"]
Setting = Literal["preset", "sets", "house", "farms", "pace", "timeout", "allow"]


class Join(Control, verb="join"):
    game: GameRef
    revision: int
    button: Literal["agree"] | None = None  # Agree does what Join does, but needs its own id


class LeaveLobby(Control, verb="unjoin"):
    game: GameRef


class Start(Control, verb="start"):
    game: GameRef
    revision: int


class ChooseColour(Control, verb="colour"):
    game: GameRef


class InviteGuests(Control, verb="invite"):
    game: GameRef


class ChooseComputer(Control, verb="computer"):
    game: GameRef


class Rematch(Control, verb="rematch"):
    game: GameRef


class OpenSetup(Control, verb="setup"):
    game: GameRef  # none for the defaults of a server
    page: SetupPage


class ChangeSetup(Control, verb="set"):
    game: GameRef
    setting: Setting


class ChooseSpot(Control, verb="spot"):
    game: GameRef
    mode: Mode
    menu: int = 0  # keeps the ids of several menus apart


class ShowSpots(Control, verb="spots"):
    game: GameRef
    mode: Mode
    page: int | None = None


class ShowDraft(Control, verb="draft"):
    game: GameRef
    draft: Draft


class ChooseFigure(Control, verb="figure"):
    game: GameRef
    draft: Draft


class ShowFarmers(Control, verb="farmers"):
    game: GameRef
    draft: Draft


class ShowHint(Control, verb="hint"):
    game: GameRef


class ConfirmMove(Control, verb="confirm"):
    game: GameRef
    draft: Draft


class OpenPlan(Control, verb="plan"):
    game: GameRef


class CancelPlan(Control, verb="unplan"):
    game: GameRef
    fingerprint: str | None = None  # old buttons name no plan


class ShowHelp(Control, verb="help"): ...


class ShowGames(Control, verb="games"):
    page: int


class ComeBack(Control, verb="back"): ...


class Snooze(Control, verb="snooze"):
    game: GameRef


class Resume(Control, verb="resume"):
    game: GameRef


class ChooseGameToWake(Control, verb="wake"): ...


class ExportData(Control, verb="export"): ...


class EraseData(Control, verb="erase"):
    step: Literal["ask", "now"]


class ConfirmResult(Control, verb="confirm_result"):
    result_id: ResultId


class AskToDispute(Control, verb="dispute_result"):
    result_id: ResultId


class DisputeResult(Control, verb="dispute_for_sure"):
    result_id: ResultId


class ConfirmSameResult(Control, verb="confirm_same"):
    result_id: ResultId


class RecordAnother(Control, verb="record_another"):
    earlier_id: ResultId
    known_lookalikes: int
    cities: str
    roads: str


class StrikeResult(Control, verb="strike"):
    result_id: ResultId


class ShowLeaderboard(Control, verb="leaderboard"):
    page: int


class ShareStats(Control, verb="show_stats"):
    user_id: UserId
    rival_id: UserId  # or NOBODY


class ShareLeaderboard(Control, verb="show_leaderboard"):
    page: int


class LeaveGame(Control, verb="leave"):
    game: GameRef
    how: Literal["now", "offer"]


class ChooseGameToLeave(Control, verb="leave_which"): ...


class Cancel(Control, verb="cancel"): ...


class TakeSeat(Control, verb="sit"):
    game: GameRef
    seat: int


class OfferToComputer(Control, verb="seat_computer"):
    game: GameRef
    seat: int


class GiveToComputer(Control, verb="seat_level"):
    game: GameRef
    seat: int


class EndGame(Control, verb="end"):
    game: GameRef


class ProposeVote(Control, verb="propose"):
    game: GameRef
    motion: VoteKind


class CastVote(Control, verb="vote"):
    game: GameRef
    vote_id: str
    choice: Literal["yes", "no"]
