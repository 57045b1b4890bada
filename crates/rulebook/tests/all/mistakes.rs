//! Each kind of mistake is refused before play, at its line, with its cause.

use super::{alone, load};
use retort_engine::driver::{Amount, Driver};
use retort_engine::game::Outcome;

const STATE: &str = "system.state = { hp = { max = 5 }, seen = false }\nsystem.rules = { dc = 3, dcs = { a = 1 } }";

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = load(text).err().unwrap_or_else(|| panic!("accepted:\n{text}")).to_string();
    assert!(error.contains(cause) && error.contains(&format!("mine.toml:{line}:")), "{text}\n{error}");
}

#[test]
fn a_mistake_in_the_script_is_refused_at_its_line() {
    for (script, line, cause) in [
        ("pass\nhpp += 1\nwin", 2, "did you mean `hp`"),
        ("# hp += seen\nhp += seen\nwin", 2, "expected a whole number"),
        ("win if hp", 1, "is not a yes or no"),
        ("dc += 1\nwin", 1, "cannot change in play"),
        ("win if dcs.b > 1", 1, "unknown key `b`"),
        ("win if dcs > 1", 1, "is several things"),
        ("if seen\n  win", 1, "needs a colon"),
        ("if seen:\nwin", 1, "nothing is indented"),
        ("if seen:\n    pass\n  win", 3, "indent"),
        ("else: win", 1, "has no `if`"),
        ("wni", 1, "unknown statement"),
        ("break", 1, "no loop"),
        ("define a = b\ndefine b = a\nwin if a > 1", 2, "circular"),
        ("to go: go\ngo", 1, "circular"),
        ("let x = 1\nrepeat 3 times: x += 1\nwin", 2, "could grow without bound"),
        ("choose turn:\n  dare if d6 > 1: win", 2, "dice cannot be rolled here"),
        ("win if their.hp > 1", 1, "needs two sides"),
        ("win if 4d6k3 >= 10", 1, "4d6kh3"),
        ("hp += 3d6>4\nwin", 1, "count(3d6 >= 5)"),
        ("win if 3d6>4 >= 2", 1, "count(3d6 >= 5)"),
        ("win if 200d6 > 1", 1, "past the limit"),
        ("let x = d100 * 100000\nwin if x * x > 1", 2, "past the limit"),
        ("hp = 3\nhp = hp + d4\nwin", 2, "`hp` is set out of its bounds of 0 to 5"),
        ("hp = d4\nchoose turn:\n  dare if hp < 4: win", 2, "Pat has no legal move"),
        ("pass\nwhile not seen:\n  hp += 1\nwin", 2, "this loop has no end"),
        ("repeat 32 times:\n  repeat 32 times: hp += 1\nwin", 2, "the loops go past the limit of 1000 laps"),
        ("win if 60d100kh50 > 30\nlose", 1, "takes more sums to work out than the limit"),
        ("let dice = 3d6\nwin if count(dice == 1, dice == 6) > 0", 2, "each die or a total"),
        ("win if count(3d6 == 1 or 3d6 == 6) > 0", 1, "each die or a total"),
        ("win if count(2d6 + d8 >= 5) > 0", 1, "each die or a total"),
        ("let dice = 3d6 + 1\nwin if count(dice >= 5) > 0", 2, "a total of dice, and not the dice"),
        ("let dice = 3d6\ndice = 3d6 if seen\nwin if count(dice >= 5) > 0", 3, "a total of dice, and not the dice"),
        ("win if d6 == 1\nwhile hp < 6:\n  hp += d4\nwin", 3, "a loop that has no end"),
        ("repeat:\n  step\n  hp += d4\n  win if hp == 6", 4, "play has no end"),
        ("pass\nwin if d6 > 1", 2, "runs past the end"),
    ] {
        assert_refused(&alone(script, STATE), line + 2, cause);
    }
}

#[test]
fn a_mistake_in_the_keys_is_refused_at_its_line() {
    for (more, cause) in [
        ("system.state.hp = { start = 7, max = 5 }", "starts at 7, out of its bounds of 0 to 5"),
        ("system.state.hp = {}", "needs a `max`"),
        ("system.state.hp = { maxi = 5 }", "did you mean `max`"),
        ("rules.dc = 3", "unknown key `dc`"),
        ("sides.pc.wits = 3", "unknown key `wits`"),
        ("sides.pc.deny = 'dair'", "did you mean `dare`"),
        ("policies.mine.turn = ['dair']", "did you mean `dare`"),
        ("policies.mine.tern = ['dare']", "did you mean `turn`"),
        ("policies.mine.turn = ['dare if luck > 1']", "unknown name `luck`"),
        ("rules.mode = 'hrad'\nsystem.rules.mode = 'easy'\nsystem.names = ['hard']", "did you mean `hard`"),
    ] {
        assert_refused(&alone("choose turn:\n  dare: win", more), 7, cause);
    }
}

#[test]
fn a_script_that_doubles_at_each_level_is_refused() {
    let levels =
        |first: &str, next: fn(usize) -> String| Vec::from_iter([first.into()].into_iter().chain((1..8).map(next)));
    let definitions =
        levels("define a0 = hp", |n| format!("define a{n} = sum({})", vec![format!("a{}", n - 1); 30].join(", ")));
    let procedures = levels("to a0: hp += 1", |n| format!("to a{n}: {}", vec![format!("a{}", n - 1); 30].join("; ")));
    for script in [definitions.join("\n") + "\nwin if a7 > 1", procedures.join("\n") + "\na7"] {
        assert!(load(&alone(&script, STATE)).err().unwrap().message().contains("past the limit"));
    }
}

#[test]
fn a_mistake_too_deep_to_find_stops_play_and_is_told() {
    // Random play never climbs so far, and there are too many positions on the way to try them all.
    let script = "repeat:\n  step\n  noise = 3d100\n  choose turn:\n    climb if noise > 0: hp = hp + 1\n    stop: win";
    let matchup = load(&alone(
        script,
        "system.state = { hp = { max = 900 }, noise = { max = 300 } }\nsystem.play.grade = 'noise'",
    ))
    .unwrap();
    let tally = Driver::new(1).run(&matchup, Amount::Duels(10)).tally;
    assert_eq!(tally.ended_in(Outcome::Unfinished), 10);
    assert!(format!("{:?}", matchup.game.details(&tally)).contains("stopped at a mistake in `climb if"));
}
