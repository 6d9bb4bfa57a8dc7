"""House rules that were written without a thought for each other, or for the game's own names."""

import pytest

import tablerules


def variant(game, body, name="ours"):
    return f"variant: {name}\nof: {game}\n{body}\n"


def played(state, *moves):
    for move in moves:
        state.play(move)
    return state


def texts(state):
    return [str(move) for move in state.moves()]


def warned(game):
    return " ".join(f"{each.message} {each.hint}" for each in game.warnings)


def test_an_end_that_is_under_way_is_not_cut_short(build):
    game = build("liars-dice", variant("liars-dice", "triggers: {x: {after: challenge, do: [end: turn]}}"))
    assert played(game.start(2, seed=1), "bid 1 2", "challenge").view(0)["table"]["bidder"] is None


@pytest.mark.parametrize("name", ["a", "z"])
def test_every_trigger_fires_though_another_ends_the_phase(build, name):
    ours = variant("wichita", "triggers: {more: {after: match, do: [set: me.piles += 10]}}", name)
    state = build("wichita+no-bonus-for-match", ours).start(2, rolls=[6, 6, 1, 2, 2, 2], stacks=[["2S", "2H"]])
    assert played(state, "roll", "draw 2", "match").view(0)["players"][0]["piles"] == 12
    assert state.actors == (1,)


def test_a_new_name_does_not_change_what_another_file_means(build):
    ours = variant("pig", "table: {starter: 5}\ntriggers: {t: {after: hold, do: [set: starter += 1]}}")
    state = build("pig+equal-turns", ours, target=2).start(2, rolls=[2])
    assert played(state, "roll", "hold", "hold").over

    ours = variant("go-fish", "table: {rank: {holds: text}}")
    plain, changed = (game.start(2, seed=1) for game in (tablerules.load("go-fish"), build("go-fish", ours)))
    while not plain.over:
        move = texts(plain)[len(plain.history) % len(texts(plain))]
        assert played(plain, move).actors == played(changed, move).actors


def test_a_games_names_dont_hide_built_in_ones_from_a_variant_for_any_game(build):
    game = "game: g\nplayers: 2\ntable: {winners: 0}\nphases: {game: [set: winners += 1]}\nscore: me.seat\n"
    assert build(game, "best-of").start().scores == [0, 2]


def test_an_option_that_an_any_variant_reads_is_its_own(build):
    reads = "options: {target: 3}\ntriggers: {t: {before: game, do: [say: 'to {target}']}}"
    assert build("pig", variant("any", reads)).options == {"target": 100, "ours.target": 3}
    assert build("pig", variant("any", "options: {target: 3}")).options == {"target": 3}


def test_may_offers_a_pass_beside_the_games_own(build):
    game = build("crazy-eights", variant("crazy-eights", "triggers: {x: {after: play, do: [again: may]}}"))
    state = played(game.start(2, stacks=[["2H", "2C", "3H", *"34455667799", "KH"]]), "play 2H")
    assert (state.actors, texts(state).count("pass")) == ((0,), 1)
    assert played(state, "pass").actors == (1,)


def test_nobody_wins_a_series_in_which_nobody_won_a_game():
    state = tablerules.load("thousands+bust+best-of", options={"target": 0}).start(1, seed=1, log=False)
    while not state.over:
        state.play(next(state.moves()))
    assert (state.scores, state.winners) == ([0], [])


@pytest.mark.parametrize(("first", "second"), [("set: stake = 3", "set: stake = 7"), ("win: me", "say: hello")])
def test_triggers_whose_order_matters_are_warned_of(build, first, second):
    files = [
        variant("pig", f"triggers: {{{n}: {{after: roll, do: [{step}]}}}}", n)
        for n, step in zip("ab", (first, second), strict=True)
    ]
    assert "order may matter" in warned(build("pig", *files))


@pytest.mark.parametrize(
    ("game", "body", "words"),
    [
        ("pig", "moves: {stop: {during: turn, text: hold}}", "two moves are typed `hold`"),
        ("pig", "bots: {sensibel: {hold: true}}", "did you mean `sensible`"),
        ("pig", "excludes: [bmup]", "did you mean `bump`"),
        (
            "kuhn-poker",
            "triggers: {t: {after: check, do: [set: pot += top(me.hand).value]}}",
            "`hand`, which is hidden",
        ),
    ],
)
def test_what_would_pass_in_silence_is_warned_of(build, game, body, words):
    assert words in warned(build(game, variant(game, body)))


def test_a_choice_among_hidden_dice_is_secret(build):
    body = "moves: {keep: {during: turn, free: true, choose: {kept: {some_of: me.cup}}}}"
    state = played(build("liars-dice", variant("liars-dice", body)).start(2, rolls=[6, 6]), "keep 6 6")
    assert [state.log(seat)[-1].text for seat in (0, 1)] == ["Player 1: keep 6 6", "Player 1: keep ?"]


def test_a_fault_says_how_to_see_it_again_and_gives_no_secret_away(build):
    game = build("pig", variant("pig", "triggers: {t: {after: hold, do: [set: stake = 1 / (target - 7)]}}"), target=7)
    with pytest.raises(
        tablerules.RulesetError, match=r"pig\+\S+file1.yaml with --set target=7 --players 2 --seed 1 and play hold"
    ):
        played(game.start(2, seed=1), "hold")

    state = build("hearts", variant("hearts", "moves: {peek: {during: trick, do: [reveal: top(stock)]}}")).start(seed=1)
    for seat in range(4):
        state.play(next(state.moves(seat)), seat)
    with pytest.raises(tablerules.RulesetError, match="and play the same 5 moves"):
        state.play("peek")


def test_a_fault_in_a_moves_condition_does_not_hide_one_in_its_steps(build):
    with pytest.raises(tablerules.RulesetError) as refused:
        build("pig", variant("pig", "moves: {quit: {during: turn, if: stak > 0, do: [set: me.bank = 0]}}"))
    assert [each.hint for each in refused.value.faults] == ["did you mean `stake`?", "did you mean `banked`?"]


@pytest.mark.parametrize(
    "steps",
    [
        "[{if: stake > 50, then: [say: Too much], else: [base]}]",
        "[{if: stake > 50, then: [say: Too much], else: base}]",
        "[{each: [{if: me == current, then: [base]}]}]",
    ],
)
def test_base_stands_for_a_replaced_step_at_any_depth(build, steps):
    game = build("pig", variant("pig", f"steps: {{hold/set: {steps}}}"))
    assert played(game.start(2, rolls=[4]), "roll", "hold").scores == [4, 0]


def test_a_variant_may_speak_of_what_the_running_phase_has_revealed(build):
    def warnings(address):
        steps = f"steps: {{{address}: [base, set: pot += top(players[0].hand).value]}}"
        return warned(build("kuhn-poker", variant("kuhn-poker", steps)))

    assert "which is hidden" not in warnings("showdown/reveal")
    assert "which is hidden" in warnings("game/deal")
