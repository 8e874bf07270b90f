import gzip
import json
import random
import tracemalloc

import pytest

from carcassonne_engine import RecordError, Rules, from_record, refusals, to_record
from carcassonne_engine.records import MAX_BYTES, Replay, errors, read_games
from carcassonne_engine.records.files import MAX_FAULTS, MAX_ILLEGAL
from carcassonne_engine.records.splitting import MAX_DEPTH, MAX_GAME_LENGTH
from tests.engine.play import BIG_BOX, random_game

GAME = random_game(turns=4)
RECORD = to_record(GAME) | {"id": "Zoë"}
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, indent=2, ensure_ascii=False)
TWO = f"{LINE}\n{LINE}\n"


def cause_of(record):
    with pytest.raises(RecordError) as raised:
        from_record(record)
    return raised.value.cause


def summary(data):
    return [
        result.number if isinstance(result, Replay) else (result.game, result.cause)
        for result in read_games(data)
    ]


def test_a_record_writes_out_every_option_and_only_the_keys_that_apply():
    record = to_record(GAME)
    assert list(record) == ["format", "rules", "players", "start", "draws", "turns"]
    assert (record["format"], len(record["rules"])) == (1, 8)
    assert "goods" not in record["turns"][0]

    record = to_record(random_game(BIG_BOX, turns=4).leave(1))
    assert (record["leavers"], len(record["final"]["totals"])) == ([[1, 4]], 2)
    assert {"goods", "extra_turn"} <= set(record["turns"][0])


def test_what_the_engine_works_out_is_ignored_on_input():
    turns = [turn | {"tile": "?", "scores": [99, 99]} for turn in RECORD["turns"]]
    assert from_record(RECORD | {"turns": turns, "final": 3, "note": None}) == GAME


def test_what_has_a_default_may_be_left_out():
    record = {"rules": {}, "players": 2, "draws": RECORD["draws"], "turns": []}
    assert from_record(record).position.rules == Rules()


def test_a_river_game_may_have_the_ordinary_start_tile_shuffled_in():
    record = to_record(random_game(Rules(sets=("base", "river")), turns=3))
    assert from_record(record | {"draws": [*record["draws"], "D"]}).deck.count("D") == 4
    assert cause_of(record | {"draws": [*record["draws"], "D", "D"]}).surplus == ("D",)
    assert cause_of(RECORD | {"draws": [*RECORD["draws"], "D"]}).surplus == ("D",)


def test_plain_ids_stand_for_garden_tiles_unless_the_abbot_plays():
    record = to_record(random_game(Rules(sets=("base", "inns_cathedrals")), turns=0))
    others = [tile.removesuffix("+garden") for tile in record["draws"] if tile != "ic02+garden"]
    record |= {"draws": ["ic02", *others], "turns": [{"place": [1, 0, 0]}]}
    (replay,) = read_games(json.dumps(record).encode())
    assert replay.worked_out()["draws"] == record["draws"]
    assert replay.worked_out()["turns"][0]["tile"] == "ic02"
    assert "E+garden" in cause_of(record | {"rules": record["rules"] | {"abbot": True}}).missing


def test_a_garden_tile_does_not_stand_for_a_plain_one():
    draws = ["E+garden" if tile == "E" else tile for tile in RECORD["draws"]]
    assert cause_of(RECORD | {"draws": draws}) == errors.WrongDraws(("E",) * 4, ("E+garden",) * 4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2, "turns": None}, errors.NewerFormat(2, 1)),
        ({"format": 0}, errors.MalformedValue("format", 0)),
        ({"players": True}, errors.MalformedValue("players", True)),
        ({"draws": [["U"]]}, errors.MalformedValue("draws", ["U"])),
        ({"start": "U"}, errors.WrongStart("U", "D")),
        ({"turns": [{}]}, errors.MissingKey("place")),
        ({"turns": [7]}, errors.NotAnObject(7)),
        ({"turns": [{"place": [0, 1.5, 0]}]}, errors.MalformedValue("place", [0, 1.5, 0])),
        ({"leavers": [[0, 5]]}, errors.MalformedValue("leavers", [[0, 5]])),
    ],
)
def test_a_broken_record_names_its_cause(change, cause):
    assert cause_of(RECORD | change) == cause


def test_a_turn_after_the_end_is_refused():
    record = to_record(random_game())
    record["turns"].append({"place": [0, 0, 0]})
    (error,) = read_games(json.dumps(record).encode())
    assert (error.game, error.turn, error.illegal) == (1, len(record["turns"]), True)
    assert isinstance(error.cause, refusals.GameOver)


SAVED = {
    "lines": TWO.encode(),
    "byte-order mark": TWO.encode("utf-8-sig"),
    "joined files": LINE.encode("utf-8-sig") * 2,
    "UTF-16": TWO.encode("utf-16"),
    "UTF-16 without a mark": TWO.encode("utf-16-be"),
    "Windows-1252": TWO.encode("cp1252"),
    "CRLF and blank lines": f"\r\n{LINE}\r\n\r\n \r\n{LINE}\r\n\x1a".encode(),
    "pretty-printed": f"{PRETTY}\n{PRETTY}".encode(),
    "array": f"[{PRETTY},\n{LINE}]".encode(),
    "code fence": f"```json\n{TWO}```\n".encode(),
    "gzip": gzip.compress(TWO.encode("utf-16"), mtime=0),
    "joined gzip": gzip.compress(LINE.encode(), mtime=0) * 2,
}


@pytest.mark.parametrize("form", SAVED)
def test_files_are_read_as_people_save_them(form):
    assert [(r.given["id"], r.game) for r in read_games(SAVED[form])] == [("Zoë", GAME)] * 2


def test_a_game_cut_short_does_not_hide_the_next():
    data = f'{LINE}\n{{"turns": [\n{LINE}\n'.encode()
    assert summary(data) == [1, (2, errors.NotJson(2, 12, "Cut short")), 3]


@pytest.mark.parametrize(
    ("data", "game", "cause"),
    [
        pytest.param(b" \n", None, errors.NoGames(), id="blank"),
        pytest.param(b"[]", None, errors.NoGames(), id="empty array"),
        pytest.param(b"\x89PNG\x81\x8d", None, errors.NotText(), id="binary"),
        pytest.param(SAVED["gzip"][:-9], None, errors.BrokenGzip(), id="gzip cut short"),
        pytest.param(b"[" * 1_000_000, 1, errors.TooDeep(MAX_DEPTH), id="far too deep"),
        pytest.param(b"[" * 33 + b"]" * 33, 1, errors.TooDeep(MAX_DEPTH), id="just too deep"),
        pytest.param(b"9" * 5000, 1, errors.NotJson(1, 1, "Number too long"), id="huge number"),
    ],
)
def test_a_file_that_holds_no_record(data, game, cause):
    assert summary(data) == [(game, cause)]


def test_the_size_limit_applies_to_the_unpacked_file():
    megabyte = gzip.compress(b" " * 1_000_000)
    assert summary(megabyte * 20 + SAVED["joined gzip"]) == [1, 2]
    assert summary(megabyte * 5000) == [(None, errors.TooLarge(MAX_BYTES))]


def test_reading_gives_up_on_a_file_of_something_else():
    results = summary(b"{}\n" * 10_000)
    assert results[MAX_FAULTS:] == [(None, errors.TooManyFaults(MAX_FAULTS))]


@pytest.mark.parametrize(
    ("change", "limit"),
    [({"draws": []}, MAX_FAULTS), ({"turns": [{"place": [9, 9, 0]}]}, MAX_ILLEGAL)],
    ids=["wrong tiles", "illegal move"],
)
def test_reading_gives_up_on_endless_bad_games(change, limit):
    results = summary(json.dumps(RECORD | change).encode() * (limit + 50))
    assert results[limit:] == [(None, errors.TooManyFaults(limit))]


@pytest.mark.parametrize("form", [b"[%b{}]", b'{"turns":[%b{}]}', b"[[%b{}]]"])
def test_memory_does_not_grow_with_the_number_of_values(form):
    data = form % (b"{}," * 5_000_000)  # over 300 MB, if parsed at once
    tracemalloc.start()
    try:
        results = summary(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert results[-1][1] in (errors.TooManyFaults(MAX_FAULTS), errors.GameTooLong(MAX_GAME_LENGTH))
    assert peak < 150_000_000


@pytest.mark.parametrize(
    "filling", ["x" * MAX_GAME_LENGTH * 2, [False] * MAX_GAME_LENGTH], ids=["text", "list"]
)
def test_a_game_that_is_too_long_does_not_hide_the_next(filling):
    data = f"{json.dumps(RECORD | {'note': filling})}\n{LINE}".encode()
    assert summary(data) == [(1, errors.GameTooLong(MAX_GAME_LENGTH)), 2]


def test_an_array_may_be_longer_than_a_game():
    padded = json.dumps(RECORD | {"note": "x" * (MAX_GAME_LENGTH // 2)})
    assert summary(f"[{padded},{padded},{padded}]".encode()) == [1, 2, 3]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("rest", "column", "problem"),
    [("", 1, "Cut short"), (" {}]", 2, "Expecting ',' delimiter"), (",]", 2, "Expecting value")],
)
def test_an_array_is_read_up_to_its_break(line_end, rest, column, problem):
    data = line_end.join(["[", LINE, rest]).encode()
    assert summary(data) == [1, (2, errors.NotJson(3, column, problem))]


def test_damaged_bytes_give_games_or_errors_and_never_a_crash():
    rng, outcomes = random.Random(1), set()
    for _ in range(600):
        data = bytearray(rng.choice(list(SAVED.values())))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 1, 40])] = rng.choice([rng.randbytes(1), b"[", b"7"])
        outcomes.update(type(result) for result in read_games(bytes(data)))
    assert outcomes == {Replay, RecordError}
