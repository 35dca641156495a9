"""The JSON of every release opens: games, views, saves, choices and environments' specs.

Add files to tests/data, and never remake one.
"""

import json
import shutil

import pytest
from facts import DATA, digest, recorded
from gymnasium.envs.registration import EnvSpec
from helpers import ANY_GO_FISH, ANY_JOKER, posix_only

from pycards.games import View, from_json

SAVES = sorted(path.relative_to(DATA).as_posix() for path in DATA.rglob("*save*.json"))


def read(file):
    return (DATA / file).read_text(encoding="utf-8")


def games_and_views(file):
    """Each entry is a game's text, or has that and a view's data."""
    for entry in json.loads(read(file)):
        if isinstance(entry, str):
            yield from_json(entry)
        else:
            yield from_json(entry["game"]), View.from_dict(entry["view"])


OPENERS = {
    "release_1.1/games.json": games_and_views,
    "release_1.1/gofish.json": lambda file: from_json(read(file)),
    "release_1.1/joker.json": lambda file: from_json(read(file)),
    "release_1.2/games.json": games_and_views,
    "release_1.2/house_rules.json": lambda file: from_json(read(file)),
    "release_1.2/house_rules_view.json": lambda file: View.from_dict(json.loads(read(file))),
    "release_1.3/games.json": games_and_views,
    "release_1.3/spec.json": lambda file: EnvSpec.from_json(read(file)),
    "release_2.0/games.json": games_and_views,
}


@pytest.mark.parametrize("file", OPENERS)
def test_each_file_opens_to_the_same_position(file):
    assert digest(OPENERS[file](file)) == recorded("files")[file]


def game_in(save):
    return from_json(json.dumps(json.loads(save.read_bytes())["game"]))


def resumed(play, save):
    """The game in the file after some more moves, in which the computers choose as they would."""
    before = game_in(save)
    typed = ANY_JOKER if hasattr(before, "loser") else ANY_GO_FISH
    play(["resume", str(save)], *typed[:60])
    after = game_in(save)
    assert len(after.history) > len(before.history)
    return after.history


@pytest.mark.parametrize("file", SAVES)
def test_each_save_goes_on_as_it_did(play, file, tmp_path):
    save = tmp_path / "game.json"
    shutil.copy(DATA / file, save)
    stored = json.loads(save.read_bytes())
    assert digest(resumed(play, save)) == recorded("resumed")[file]
    kept = json.loads(save.read_bytes())
    for key in stored.keys() - {"save_format", "random_words", "game"}:
        assert kept[key] == stored[key]


def test_an_old_save_can_be_watched(play):
    assert "Zoë asked" in play(["watch", str(DATA / "release_1.3/expert_4_people_save.json")])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_opens_after_an_editor_rewrote_it(play, encoding, tmp_path):
    file = "release_1.1/gofish_save.json"
    text = json.dumps(json.loads(read(file)), indent=2)
    save = tmp_path / "edited.json"
    save.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert digest(resumed(play, save)) == recorded("resumed")[file]


@posix_only("needs a pseudo-terminal")
def test_the_choices_are_offered_again_and_kept(terminal, state_folder):
    state_folder.mkdir(parents=True)
    shutil.copy(DATA / "release_1.3/choices.json", state_folder)
    table = terminal("play --seed 1", prompt="Speed")
    table.wait("Zoë", "Bob", "expert", "fast")
    table.type("\r", gone="Speed")
    kept = json.loads((state_folder / "choices.json").read_bytes())
    assert kept.items() >= json.loads(read("release_1.3/choices.json")).items()
