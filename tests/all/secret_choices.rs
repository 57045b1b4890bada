//! Choices that both sides make at once. The values of `volleys` come from a separate linear program.

use crate::support::{Workdir, number};

/// Ties are thrown again, so the same position comes back. Winning with rock takes both of the other's lives.
const THROWS: &str = r#"
sides = { a = { policy = "mine" }, b = { policy = "random" } }
policies.mine.throw = ["mix rock = 50%, paper = 1 / 4, scissors = 0.25"]
[system]
sides = 2
rules.beats = { rock = "scissors", paper = "rock", scissors = "paper" }
state.side = { shown = { one_of = "beats" } }
play.script = """
repeat:
    step
    both choose throw in secret:
        show sign in beats: shown = sign
    for each side:
        win if beats[shown] == their.shown
"""
"#;

/// The hider wins unless both name the same box, and box n then gives her away with a chance of n in 6.
const BOXES: &str = r#"
sides = { hider = { policy = "random" }, seeker = { policy = "random" } }
[system]
sides = ["seeker", "hider"]
state.side.box = { max = 3 }
play.script = """
both choose box in secret:
    hide n from 1 to 3 if me == hider: box = n
    seek n from 1 to 3 if me == seeker: box = n
seeker wins if hider.box == seeker.box and d6 <= hider.box
hider wins
"""
"#;

/// The bounds on the first side's score.
fn score(dir: &Workdir, arguments: &str) -> [f64; 2] {
    dir.ok(&format!("solve {arguments} --out out"));
    ["score_low", "score_high"].map(|column| number(&dir.csv("out/solve.csv")[0], column))
}

#[track_caller]
fn assert_scores(dir: &Workdir, arguments: &str, expected: f64) {
    assert_eq!(score(dir, arguments).map(|it| format!("{it:.6}")), [0, 1].map(|_| format!("{expected:.6}")));
}

fn first_mix(dir: &Workdir, side: &str) -> Vec<String> {
    let rows = dir.csv("out/mixes.csv").into_iter().filter(|row| row["choice"] == "1" && row["side"] == side);
    rows.map(|row| format!("{} {:.4}", row["move"], number(&row, "chance"))).collect()
}

#[test]
fn volleys_has_its_values_and_its_mix() {
    let dir = Workdir::new();
    assert_scores(&dir, "volleys --play random --optimal", 0.529595);
    assert_eq!(first_mix(&dir, "a"), ["point 0.4437", "rebuttal 0.2640", "feint 0.2923"]);
    assert_scores(&dir, "volleys --play random --set rules.length=2 --optimal a --optimal b", 0.529425);
    assert_scores(&dir, "volleys --play random --set rules.length=3 --set opener=b --optimal", 0.529108);
}

#[test]
fn a_best_reply_does_not_peek_whoever_is_asked_first() {
    let dir = Workdir::new();
    for opener in ["a", "b"] {
        assert_scores(&dir, &format!("volleys --play random --set opener={opener} --optimal a"), 0.680996);
    }
    // She throws rock half the time, so paper wins two throws for each that it loses.
    dir.write("throws.toml", THROWS);
    assert_scores(&dir, "throws.toml --optimal b", 1.0 / 3.0);
    assert_eq!(first_mix(&dir, "b"), ["show paper 1.0000"]);
    assert_scores(&dir, "throws.toml --optimal a", 0.5);
    assert!(dir.ok("solve throws.toml").contains("show rock show paper"));
}

#[test]
fn best_play_has_its_closed_form() {
    let dir = Workdir::new();
    dir.write("throws.toml", THROWS).write("boxes.toml", BOXES);
    assert_scores(&dir, "throws.toml --optimal", 0.5);
    assert_eq!(first_mix(&dir, "b"), ["show paper 0.3333", "show rock 0.3333", "show scissors 0.3333"]);
    // Each box is used in inverse proportion to its chance, and she is found once in 6 + 3 + 2 times.
    assert_scores(&dir, "boxes.toml --optimal", 10.0 / 11.0);
    assert_eq!(first_mix(&dir, "seeker"), ["seek 1 0.5455", "seek 2 0.2727", "seek 3 0.1818"]);
}

#[test]
fn skilled_plays_the_equilibrium_and_expert_the_best_reply() {
    const DUELS: f64 = 100_000.0;
    let dir = Workdir::new();
    for (settings, expected) in [
        ("--play skilled", 0.529595),
        ("--play skilled --set rules.length=3", 0.529108),
        ("--set opener=b --set sides.a.policy=expert --set sides.b.policy=random", 0.680996),
    ] {
        dir.ok(&format!("run volleys {settings} --duels {DUELS} --out out"));
        let row = &dir.csv("out/summary.csv")[0];
        let (wins, ties) = (number(row, "wins") / DUELS, number(row, "ties") / DUELS);
        let error = ((wins + ties / 4.0 - expected * expected) / DUELS).sqrt();
        assert!((wins + ties / 2.0 - expected).abs() < 4.0 * error, "{settings}: {row:?}");
    }
    assert!(dir.ok("advise volleys --play skilled --at side=a").contains("point 44.37%"));
}

#[test]
fn advice_is_given_at_an_open_decision_of_a_game_with_secret_ones() {
    let (dir, last) = (Workdir::new(), "as hider:\n  choose last:\n    flee: seeker wins\n    stay\nhider wins");
    dir.write("boxes.toml", BOXES.replace("hider wins", last));
    dir.ok("advise boxes.toml --at choose=last --out out");
    assert_eq!(dir.csv("out/advice.csv")[0]["move"], "stay");
}

#[test]
fn a_small_scripted_argument_between_equals_is_even_and_has_advice() {
    let (dir, side) = (Workdir::new(), "{ skill = 1, will = 1, policy = 'measured' }");
    let rules = "system = 'scripted-argument'\nrules = { script_length = 1, max_steps = 6 }";
    dir.write("small.toml", format!("{rules}\nsides = {{ a = {side}, b = {side} }}"));
    assert_scores(&dir, "small.toml --optimal", 0.5);
    assert!(dir.ok("advise small.toml --index 0 --move 1").contains("how often"));
}

#[test]
fn the_bounds_are_true_however_soon_the_search_stops() {
    let dir = Workdir::new();
    let widths = [150, 1_500, 3_000, 4_000].map(|states| {
        let [low, high] = score(&dir, &format!("volleys --play random --optimal --states {states}"));
        assert!(low < 0.529596 && high > 0.529594, "{states}: {low} to {high}");
        high - low
    });
    assert!(widths.is_sorted_by(|wider, narrower| wider > narrower) && widths[3] > 0.0, "{widths:?}");
}

#[test]
fn a_policy_draws_moves_and_whole_scripts_by_their_weights() {
    const DUELS: f64 = 100_000.0;
    let dir = Workdir::new();
    let lines: [(&str, &[(&str, f64)]); 4] = [
        ("mix point = 3, feint = 1", &[("point, point", 9.0), ("point, feint", 3.0), ("feint, feint", 1.0)]),
        ("mix point, feint = 3; rebuttal = 1", &[("point, feint", 12.0), ("rebuttal, rebuttal", 4.0)]),
        ("feint, any", &[("feint, point", 16.0 / 3.0), ("point, feint", 0.0)]),
        ("rebuttal", &[("rebuttal, rebuttal", 16.0)]),
    ];
    for (line, sixteenths) in lines {
        let mine =
            format!("volleys --play measured --set 'policies.measured.volley=[\"{line}\"]' --set rules.length=2");
        dir.ok(&format!(
            "run {mine} --set rules.volleys=2 --set sides.a.nerve=20 --set sides.b.nerve=20 --duels {DUELS} --out out"
        ));
        for (script, share) in sixteenths.iter().map(|(script, it)| (*script, it / 16.0)) {
            let rows = dir.csv("out/choices.csv");
            let found = number(rows.iter().find(|row| row["move"] == script).unwrap(), "times");
            assert!((found - share).abs() <= 4.0 * (share * (1.0 - share) / DUELS).sqrt(), "{line}: {script} {found}");
        }
    }
}

#[test]
fn a_replay_shows_each_move_only_when_it_is_played() {
    let settings = "--play measured --set rules.length=2 --set 'policies.measured.volley=[\"rebuttal, feint\"]'";
    let story = Workdir::new().ok(&format!("replay volleys {settings} --set opener=a --index 0"));
    let expected = "B chooses in secret. [rebuttal, feint] A: rebuttal. B: rebuttal. Volley 2 A: feint. B: feint. Volley 3 A chooses";
    assert!(story.contains(expected) && story.contains("After 6 volleys: It is a tie."), "{story}");
}

#[test]
fn mistakes_in_secret_choices_and_mixes_are_named() {
    let dir = Workdir::new();
    for (right, wrong, cause) in [
        ("both choose", "choose", "starts with `both`"),
        ("in secret:", ":", "both choose LIST in secret"),
        ("in secret:", "in secret, step at a time:", "fixed before play"),
        ("in secret:", "in secret, 7 at a time:", "more scripts than the limit of 1000"),
        (
            "throw in secret:",
            "first in secret, 2 at a time:\n        pass\n    both choose throw in secret:",
            "half played",
        ),
        ("paper = 1 / 4", "papre = 1", "unknown move `papre`"),
        ("scissors = 0.25", "scissors", "`scissors` has no weight"),
        ("paper = 1 / 4", "paper = -1", "0 or more"),
        ("paper = 1 / 4", "show = 1", "`show` may be several moves"),
    ] {
        dir.write("wrong.toml", THROWS.replace(right, wrong)).refuses("check wrong.toml", &[cause]);
    }
}
