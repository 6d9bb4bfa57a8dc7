"""The terminal, its log and `replay` tell of a finished deal as the browser does."""

import pytest

import tablerules
from tablerules._apps.session import screens
from tablerules._apps.session.news import LONGEST_TURN
from tests.support.terminal_rig import Terminal, picture, piped, runner_for

CHALLENGE = "play liars-dice --seats Mia=human,Ben=human --rolls 1,2,3,4,5,6,6,6,2,2"


def test_a_pipe_gets_the_finished_round_and_is_asked_for_nothing_more():
    told = piped(CHALLENGE, "bid 4 6", "challenge", "bid 1 2").stdout
    before, _, after = told.partition("\nEnd of the round:\n")
    table, _, rest = after.partition("\n\n")
    assert "Mia loses a die" in before and "Mia> bid 1 2" in rest
    assert [sum(map(str.isdigit, line.partition("cup")[2])) for line in table.split("\n")[-2:]] == [5, 5]


def test_the_pipe_the_log_and_the_replay_have_the_same_working(tmp_path):
    save = tmp_path / "game.jsonl"
    told = piped(f"play cribbage --seats Mia=sensible,Ben=sensible --seed 2 --set target=40 --save {save}").stdout
    working = [line for line in told.split("\n") if ", for the " in line and " Now " in line]
    replayed = piped(["replay", save]).stdout.split("\n")
    assert any("fifteen" in line.lower() for line in working)
    assert [line for line in replayed if line in working] == working
    assert replayed.index(working[0]) < replayed.index("End of deal 1.") < replayed.index("Deal 2: Mia deals.")


@pytest.mark.slow
@pytest.mark.needs("pexpect", "pyte")
def test_the_full_screen_holds_the_round_until_enter(tmp_path):
    terminal = Terminal(f"{CHALLENGE} --open-hands", tmp_path)
    terminal.sees("Mia to move")
    terminal.type("bid 4 6", "Ben to move")
    terminal.type("challenge", "End of the round", "Mia loses a die", "Press Enter to go on")
    terminal.type("log", "Enter to go back")
    terminal.type("", "End of the round")
    terminal.type("undo", "Ben to move")
    terminal.type("challenge", "End of the round")
    terminal.type("", "Mia to move")
    terminal.child.send("quit\r")
    assert terminal.ends()[0] == 0


@pytest.mark.parametrize(
    ("rolls", "begins"), [(60, ("Mia rolls 2, then 3",)), (LONGEST_TURN + 40, ("…", "Mia rolls 3"))]
)
def test_a_long_turn_is_whole_or_marked_as_cut(rolls, begins):
    game = tablerules.load("pig", options={"target": 1000})
    runner = runner_for(game, "Mia=human,Ben=human", rolls=[2, *[3] * rolls])
    for _ in range(rolls):
        runner.play(0, "roll")
    screen = screens.screen(runner, [0, 1], [0])
    assert all(line.startswith(start) for line, start in zip((*screen.earlier, *screen.story), begins, strict=True))
    drawn = picture(screen, 60, 16)
    assert any("Mia rolls" in line and line.endswith("…") for line in drawn), "\n".join(drawn)
