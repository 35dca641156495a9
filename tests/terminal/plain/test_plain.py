"""The games as a script sees them, through a pipe."""

import json
import re

import pytest
from helpers import ANY_GO_FISH, ANY_JOKER, ROOT, exhaustive, printed, pycards, sizes
from hypothesis import given, settings
from hypothesis import strategies as st

from pycards import Deck, Rank
from pycards.bots._internal import LEVELS
from pycards.games import GoFish, Joker, Rules, from_json

MENU = "Please choose an option to continue:\n"
START = f"Welcome to Go Fish!\n1. Play a new game\n2. Exit the program\n{MENU}"
TURN = f"1. Make a guess\n2. View your books\n3. View computer's books\n{MENU}"

# Bad entries cost nothing, so trying every answer in turn plays any game to its end.
EVERY_RANK = "".join(f"{rank}\n" for rank in list(Rank)[:13])
WHOLE_GO_FISH = "1\n" + EVERY_RANK * 50
WHOLE_JOKER = "Ada\n" + "1\n" * 100


TRANSCRIPTS = ROOT / "tests/data/transcripts"
SCRIPTS = json.loads((TRANSCRIPTS / "scripts.json").read_bytes())


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_gets_its_transcript(play, backend, name):
    text = play(f"{SCRIPTS[name]['arguments']} --backend {backend}", *SCRIPTS[name]["typed"])
    assert text == (TRANSCRIPTS / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("level", [exhaustive("easy"), "normal", exhaustive("hard")])
def test_a_whole_game_of_go_fish_is_the_same_on_both_backends(play, level):
    text = play(f"gofish --seed 4 --level {level} --backend c", *WHOLE_GO_FISH.split())
    crlf = WHOLE_GO_FISH.upper().replace("\n", " \r\n")
    in_python = play(f"gofish --seed 4 --level {level} --backend python", crlf)
    assert text.partition("--seed")[0] == in_python.partition("--seed")[0]
    end = r"Game over.\nYou: (\d+) books?\nComputer: (\d+) books?\n(\w+) won!\n.*--seed 4\n\n"
    own, other, winner = re.search(end + re.escape(START), text).groups()
    assert (int(own) + int(other), text.count("laid down a book")) == (13, 13)
    assert text.count("You laid down a book") == int(own)
    assert winner == ("You" if int(own) > 6 else "Computer")
    assert "\x1b" not in text


def test_a_whole_game_of_joker_is_the_same_on_both_backends(play):
    text = play("joker --seed 1 --backend c", *WHOLE_JOKER.split())
    assert text == play("joker --seed 1 --backend python", *WHOLE_JOKER.split())
    stages = [
        "Enter your name:\n",
        "Ada, let's play Joker",
        " ".join(map(str, Joker(1).view(0).history[0].cards)),
        "Hit Enter key to continue\n",
        "Remove pair: 7♣ 7♥\n",
        "I now have 5 cards\nHit Enter key to continue\n",
        "You now have 4 cards:\n4♣ 2♠ 10♥ 6♣\nHit Enter key to continue\n",
        "I start, because I have more cards",
        "Removing a pair: Six of hearts and Six of clubs\n",
        "[1] [2] [3] [4]\nWhich one do you choose? Enter a number between 1 and 4:\n",
        " loses.",
        "Play again? (q to quit)\n",
    ]
    assert re.search(".*".join(map(re.escape, stages)), text, re.DOTALL)
    assert text.count("Remove pair:") + text.count("Removing a pair:") == 26


def test_the_backend_flag_overrides_the_environment_for_a_whole_game():
    text = printed("gofish --seed 4 --backend python", WHOLE_GO_FISH, env={"PYCARDS_BACKEND": "x"})
    assert "Game over." in text


def test_the_first_turn_of_go_fish(play):
    hand = Deck(GoFish(1).view(0).hand).describe()
    status = "Pile: 38 | Computer: 7 cards | Books: You 0, Computer 0"
    asked = "What rank do you want to ask for?\n"
    assert (
        play("gofish --seed 1", "1", "1") == f"{START}\n{status}\nYour Hand:\n{hand}{TURN}{asked}"
    )
    assert play("gofish", "2", "1") == START


def test_a_hand_over_names_its_cards(play):
    assert "Computer handed over the seven of diamonds." in play("gofish --seed 1", "1", "7")


def test_books_print_one_rank_to_a_line(play):
    text = play("gofish --seed 4", "1", *(EVERY_RANK + "2\n").split() * 9)
    assert re.search(r"Your Books:\n(\w+) hearts, \1 spades, \1 clubs, \1 diamonds\n", text)


def test_the_computers_unlucky_draw_is_never_shown(play):
    draws = re.findall("Computer drew .*", play("gofish --seed 4", *WHOLE_GO_FISH.split()))
    assert len(draws) > 5
    assert all(draw == "Computer drew a card." or "a lucky draw" in draw for draw in draws)


@pytest.mark.parametrize(("letter", "other"), ["aB", "BA"])
def test_a_letter_names_the_players_and_the_person_still_starts(play, letter, other):
    askers = re.findall("(.*) asked for", play(f"gofish {letter} --seed 1", *WHOLE_GO_FISH.split()))
    assert list(dict.fromkeys(askers)) == [f"Player {letter.upper()}", f"Player {other}"]


def test_riffles_deal_a_new_pack(play):
    pack = Deck()
    pack.riffle(3)
    hand = Deck(GoFish(deck=pack).view(0).hand).describe()
    text = play("gofish --riffles 3", *WHOLE_GO_FISH.split() * 2)
    assert text.count(f"Your Hand:\n{hand}") == 2
    assert "--seed" not in text


@pytest.mark.parametrize(
    ("command", "lines", "opening"),
    [
        ("gofish", WHOLE_GO_FISH.split(), "Pile: 38"),
        ("joker --name Ada", ["y", *["1"] * 100], "let's play"),
    ],
)
def test_each_game_is_new_and_its_seed_plays_it_again(play, command, lines, opening):
    def games(text):
        return re.findall(rf"({opening}.*?)--seed (\d+)", text, re.DOTALL)

    first, second = games(play(f"{command} --seed 7", *lines * 2))[:2]
    assert first[0] != second[0]
    assert games(play(f"{command} --seed {second[1]}", *lines))[0] == second


def test_a_joker_game_that_ends_at_the_deal_is_told(play):
    seed = next(seed for seed in range(100_000) if Joker(seed).over)
    text = play(f"joker --name Ada --seed {seed}", "", "", "", "q")
    assert re.search(r"Nobody starts.*\n.*the dealer loses", text)


@pytest.mark.parametrize("line", ["0", "5", "-1", "1.5", "1 2", "one", "", "²³"])
def test_a_bad_pick_is_asked_again(play, line):
    text = play("joker --name Ada --seed 1", "", "", "", "", line)
    assert "is not one of my cards: enter 1 to 4" in text
    assert "You picked" not in text


@pytest.mark.parametrize(
    ("command", "lines"),
    [("gofish --seed 1", ["1", "1", "four"]), ("joker --name A --seed 1", ["1"] * 12)],
)
def test_quit_leaves_from_every_prompt_as_the_end_of_input_does(play, command, lines):
    for typed in range(len(lines) + 1):
        assert play(command, *lines[:typed], " Quit ", "1") == play(command, *lines[:typed])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("quit", "quit"),
        ("", "Player"),
        ("[/bold]{0} %s :smile:", "[/bold]{0} %s :smile:"),
        ("\x1b[2JZoë\x07\x9b\u202e", "[2JZoë"),
        ("x" * 500, "x" * 60),
    ],
)
def test_a_name_is_only_text(play, typed, name):
    assert f"*** {name}, let's play Joker ***" in play("joker", typed)


@pytest.mark.parametrize("encoding", ["ascii", exhaustive("latin-1")])
def test_letters_stand_in_where_symbols_are_lacking(encoding):
    env = {"PYTHONIOENCODING": encoding}
    text = printed("joker --seed 1 --name 太郎", "1\n" * 50, env=env, encoding=encoding)
    assert "Remove pair: 7C 7H" in text
    assert "Play again?" in text


@pytest.mark.exhaustive
@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
def test_a_report_needs_no_symbols(encoding):
    env = {"PYTHONIOENCODING": encoding}
    assert "Win rate" in printed("simulate joker --games 5", env=env, encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-8", exhaustive("ascii")])
@sizes(20_000, 20_000_000)
def test_undecodable_bytes_and_a_vast_line_are_bad_entries(encoding, size):
    typed = b"\xff\xfe\x00\n" + b"1" * size + b"\n1\nfour\n"
    done = pycards("gofish --seed 1", typed, encoding=None, env={"PYTHONIOENCODING": encoding})
    assert (done.returncode, done.stderr) == (0, b"")
    assert re.search(b"not an option.*too long.*You asked for fours", done.stdout, re.DOTALL)


@settings(max_examples=15)
@given(
    st.sampled_from(["gofish --seed 1", "joker --seed 1"]),
    st.lists(st.text() | st.sampled_from(["1", "2", "four", "hint", ""]), max_size=12),
)
def test_any_text_at_any_prompt_gives_printable_output(play, command, lines):
    text = play(command, *lines)
    assert re.sub("[\n\u200c\u200d]", "", text).isprintable()


@pytest.mark.parametrize("players", [2, exhaustive(3), exhaustive(4), exhaustive(5), 6])
@pytest.mark.parametrize("options", ["--pairs", "--names Ann Bob --level hard"])
def test_go_fish_ends_by_ranking_every_seat(first_game, players, options):
    text = first_game(f"gofish --seed 2 --players {players} {options}", *ANY_GO_FISH)
    ending = text.partition("Game over.\n")[2]
    ranking = [(int(p), name, int(n)) for p, name, n in re.findall(r"(\d)\. (\w+): (\d+)", ending)]
    books = [count for _, _, count in ranking]
    assert (len(books), sum(books)) == (players, 26 if "pairs" in options else 13)
    for place, name, count in ranking:
        assert place == books.index(count) + 1
        assert "names" in options or count == text.count(f"{name} laid down")  # recaps repeat them
        assert (name.lower() in ending.splitlines()[-1].lower()) == (place == 1)
    assert ("tie" in ending) == (books[0] == books[1])


def test_a_tie_is_told(first_game):
    endings = (first_game(f"gofish --players 6 --seed {seed}", *ANY_GO_FISH) for seed in range(20))
    assert any(re.search(r"1\. \w+: .*\n1\. (?s:.*)It is a tie between", e) for e in endings)


@pytest.mark.parametrize("players", [2, exhaustive(3), exhaustive(4), exhaustive(5), 6])
@pytest.mark.parametrize("options", ["--name Ada --old-maid", "--names Ann Bob"])
def test_joker_ends_by_ranking_every_seat(first_game, players, options):
    text = first_game(f"joker --seed 2 --players {players} {options}", *ANY_JOKER)
    *safe, (place, loser, note) = re.findall(r"(\d)\. (\w+): (.*)", text.partition("Game over.")[2])
    assert [name for _, name, _ in safe] == [*dict.fromkeys(re.findall(r"(\w+) .*is safe", text))]
    assert (len(safe) + 1, int(place)) == (players, players)
    assert note.endswith("odd queen" if "maid" in options else "Joker")
    assert f"{loser} loses." in text


def test_help_gives_the_rules_in_force(play):
    assert "Two of a rank make a pair" in play("gofish --pairs", "help")
    assert "odd queen loses" in play("joker --old-maid", "help")
    assert "nearest player before" in play("joker --players 3 --name Ada --seed 1", "help")


@pytest.mark.parametrize("end", ["\r", exhaustive("\r\n")], ids=repr)
def test_lines_may_end_in_a_bare_cr(play, end):
    typed = ["1", "hint", "", "four", "two"]
    done = pycards("gofish --seed 1", "".join(line + end for line in typed).encode(), encoding=None)
    assert done.stdout.decode().splitlines() == play("gofish --seed 1", *typed).splitlines()


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ("gofish --hand-size 9", "Each player is dealt nine."),
        ("gofish --refill 1", "An empty hand draws one."),
        ("gofish --end-when-empty --players 3", "ends once the pile or any hand is empty"),
        ("gofish --ranks 9,10,J,Q,K", "only nines, tens, jacks, queens, kings."),
        ("joker --ranks 2,3,4", "only twos, threes, fours."),
        ("joker --ranks 2,3,Q --old-maid", "only twos, threes, queens."),
    ],
)
def test_house_rules_are_in_the_help_and_the_game(first_game, options, rule, tmp_path):
    typed = ["Ada", *ANY_JOKER] if "joker" in options else ANY_GO_FISH
    arguments = [*options.split(), "--seed", "3", "--save", str(tmp_path / "a")]
    assert rule in first_game(arguments, "help", *typed[:9])
    flag = options.split()[1]
    assert flag[2:].replace("-", "_") in repr(saved_game(tmp_path / "a").rules)


def test_a_refill_before_the_first_move_is_told(play):
    rules = Rules(pairs=True, hand_size=2)
    seed = next(n for n in range(999) if GoFish(n, rules=rules).view(0).books[0])
    text = play(f"gofish --pairs --hand-size 2 --seed {seed}", "1")
    assert re.search("You laid down a pair.*\nYou had no cards, and drew the", text)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--names", "Ann,Bob"], "At the table: Ann and Bob."),
        (["--names", "Ann, Bob, Cy"], "At the table: Ann, Bob and Cy."),
        (["--names", "Ann,", "Bob,Cy", ",", "Di"], "At the table: Ann, Bob, Cy and Di."),
        (["--names", "Smith, J", "Bob"], "At the table: Smith, J and Bob."),
        (["--name", "Ada", "--players", "3"], "At the table: Ada, Bolt and Chip."),
        (["--name", " Ada\x1b"], "Books: Ada 0, Computer 0"),
        (["--name", "computer"], "Books: computer 0, Bolt 0"),
        (["--players", "3", "--dealer", "1"], "At the table: Bolt, Chip and You."),
        (["--dealer", "1"], "At the table: Computer and You.\n\nComputer asked"),
    ],
    ids=range(9),
)
def test_who_is_seated(play, arguments, told):
    assert told in play(["gofish", "--seed", "1", *arguments], "1")


def test_a_person_who_sits_down_is_told_what_happened_from_their_own_last_move(first_game):
    text = first_game("gofish --names Ann Bob --seed 1", *ANY_GO_FISH[:400])
    recaps = re.findall(r"(\w+) is next[^\n]*\n\n(\n\w+ asked.*?)Pile:", text, re.DOTALL)[1:]
    assert len(recaps) > 3
    for name, recap in recaps:
        assert (recap.split()[0], recap.count(f"{name} asked")) == (name, 1)


def test_joker_names_the_cards_that_are_picked_from(play):
    typed = ["x", "1"] * 30
    games = (play(f"joker --name Ada --players 5 --seed {seed}", *typed) for seed in range(6))
    text = "".join(games)
    turn = r"(\w+)'s cards:\n.*\n.*\n'x' is not one of (\w+)'s.*\n.*\nAda picked \S+ from (\w+)"
    picks = re.findall(turn, text)
    assert len(set(picks)) > 1
    assert all(shown == in_reply == picked_from for shown, in_reply, picked_from in picks)


def saved_game(path):
    return from_json(json.dumps(json.loads(path.read_bytes())["game"]))


def reply_to(play, command, lines, word):
    """What a word adds to a game, which it must otherwise leave alone."""
    before = play(command, *lines)
    after = play(command, *lines, word)
    assert after.startswith(before)
    return after.removeprefix(before).rpartition("\n")[0].rpartition("\n")[0]


@pytest.mark.parametrize("lines", [["1"], ["1", "1"], ["1", "four"]], ids=str)
def test_hand_and_score_are_repeated_at_any_prompt(play, lines):
    command = "gofish --players 3 --seed 1"
    assert reply_to(play, command, lines, "Hand") == (
        "Your hand: two of hearts, four of hearts, four of spades, four of clubs, six of diamonds, "
        "seven of spades, jack of diamonds."
    )
    assert reply_to(play, command, lines, "score") == (
        "You: 7 cards, 0 books. Bolt: 7 cards, 0 books. Chip: 7 cards, 0 books. Pile: 31 cards."
    )
    assert reply_to(play, command, lines, "again") == "Nobody has moved yet."


def test_again_repeats_from_your_last_move(play):
    lines = ["1", "seven", "four"]
    told = reply_to(play, "gofish --seed 1", lines, "again")
    assert told.startswith("\nYou asked for fours.")
    assert "Computer asked" in told
    assert told in play("gofish --seed 1", *lines)


def test_in_joker_the_hand_is_sorted_and_in_words_at_each_step_of_the_deal(play):
    command = "joker --name Ada --seed 1"
    assert reply_to(play, command, [], "hand").count(" of ") == 26
    assert reply_to(play, command, [""], "score") == (
        "Ada: 26 cards, 0 pairs. Computer: 5 cards, 11 pairs."
    )
    assert reply_to(play, command, ["", ""], "hand") == (
        "Your hand: two of spades, four of clubs, six of clubs, ten of hearts."
    )
    assert "I picked your" in reply_to(play, command, ["", "", "", ""], "again")


@pytest.mark.parametrize("word", ["hand", "again"])
def test_nothing_is_repeated_while_the_keyboard_is_passed(play, word):
    reply = reply_to(play, "gofish --names Ann Bob --seed 1", ["1", "", "four"], word)
    assert reply == "That is hidden until Bob hits Enter."


@pytest.mark.parametrize("name", ["Hand", "Score", "Again"])
def test_a_person_with_such_a_name_can_be_asked(play, name):
    for lines in ["four", name.lower()], [f"{name}, any fours?"]:
        text = play(f"gofish --names Ann {name} --players 3 --seed 1", "1", "", *lines)
        assert f"Ann asked {name} for fours." in text


def test_through_a_pipe_play_is_go_fish(play, state_folder):
    assert play("play --seed 1", "1", "four", "3") == play("gofish --seed 1", "1", "four", "3")
    assert play("play old-maid --seed 1", "Ada") == play("oldmaid --seed 1", "Ada")
    assert "let's play Old Maid" in play("oldmaid --seed 1", "Ada")
    assert not state_folder.exists()


def test_exit_and_rules_are_quit_and_help(play):
    assert play("gofish --seed 1", "1", "Rules?", "exit", "four") == play(
        "gofish --seed 1", "1", "?"
    )


def test_with_no_seed_the_one_that_is_shown_tells_nothing_of_the_next_deal(play):
    def seeds(options):
        text = play(f"joker --name Ada --ranks 2,3 {options}", *["", "1"] * 30)
        return re.findall(r"--seed (\d+)", text)[:2]

    first, second = seeds("")
    assert seeds(f"--seed {first}")[0] == first
    assert seeds(f"--seed {first}")[1] != second


def test_through_a_pipe_the_deal_stays_where_it_is(play):
    text = play("joker --name Ada --players 3 --ranks 2,3 --seed 1", *["", "1"] * 9)
    assert text.count("let's play") == text.count("Ada, Bolt and Chip, let's play") > 1


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_and_is_resumed(play, first_game, level, tmp_path):
    file = str(tmp_path / "game")
    play(["gofish", "--level", level, "--ranks", "2,3,4,5,6", "--seed", "1", "--save", file], "1")
    assert "Game over." in first_game(["resume", file], *WHOLE_GO_FISH.split()[1:])
