//! The rolls of other games, and each kind of statement, against chances that are worked out by hand.

use super::{alone, assert_wins, shares};

#[track_caller]
fn assert_chance(script: &str, more: &str, expected: f64) {
    assert_wins(&alone(&format!("{script}\nlose"), more), expected);
}

#[test]
fn one_entry_changes_even_where_that_changes_which_is_meant() {
    let script = "step\nhits[left if hits.left == 0 else right] += 1\nwin if hits.left == 1 and hits.right == 0\nlose";
    assert_wins(
        &alone(script, "system.rules.arms = { left = 1, right = 1 }\nsystem.state.hits = { each = 'arms', max = 3 }"),
        1.0,
    );
}

#[test]
fn a_pool_is_read_for_its_highest_die_and_its_matches() {
    let critical = "let dice = 3d6\nwin if highest(dice) == 6 and matches(dice) >= 2";
    assert_chance(critical, "", 16.0 / 216.0);
    assert_chance("let dice = 3d6\nwin if count(dice == highest(dice)) == 3", "", 6.0 / 216.0);
    assert_chance("win if largest_set(3d10) >= 2", "", 0.28);
    assert_chance("win if 2d6kl1 >= 4", "", 0.25);
}

#[test]
fn dice_that_explode_are_added_up_or_counted() {
    // A trait die of a size that the character brings, and a wild die.
    assert_chance("win if max(d(size)!!, d6!!) >= 8", "system.side.size = 4", 1.0 - 15.0 / 16.0 * 31.0 / 36.0);
    assert_chance("let die = 2d6kh1\nwin if die + (d6!! if die == 6 else 0) >= 7", "", 11.0 / 36.0);
    assert_chance("win if count(d10! >= 8) >= 2", "", 0.03);
    assert_chance("win if count(d10!9 >= 8) >= 2", "", 0.06);
}

#[test]
fn a_pool_may_depend_on_an_earlier_roll() {
    // Pushing: the dice that show neither 1 nor 6 are rolled again.
    let push = "let first = 2d6\nwin if count(first == 6) > 0\nwin if count((2 - count(first == 1))d6 == 6) > 0";
    assert_chance(push, "", 1.0 - (26.0_f64 / 36.0).powi(2));
    assert_chance("let mark = d4\nwin if count(2d4 <= mark) == 2", "", 30.0 / 64.0);
}

#[test]
fn dice_may_be_opposed_rolled_under_or_marked() {
    assert_chance("let action = d6 + 2\nwin if count(2d10 < action) == 2", "", 139.0 / 600.0);
    assert_chance("win if d% <= skill / 5", "system.side.skill = 64", 0.12);
    assert_chance("win if 2d[0, 0, 1, 2] >= 3", "", 3.0 / 16.0);
    assert_chance("win if check >= 12", "system.rules.check = 'd20'\nrules.check = '2d6 + 1'", 3.0 / 36.0);
}

#[test]
fn loops_procedures_and_variables_go_as_written() {
    assert_chance("repeat 3 times:\n  win if d6 == 6", "", 91.0 / 216.0);
    assert_chance("for n from 2 to d4:\n  continue if n == 2\n  win", "", 0.5);
    assert_chance("let x = d4\nx *= 2 if x < 3\nwin if x == 4", "", 0.5);
    assert_chance("to try(odds):\n  return if d(odds) > 1\n  win\ntry(2); try(4)", "", 0.625);
    assert_chance("repeat:\n  let die = d6\n  win if die == 6\n  break if die < 3", "", 1.0 / 3.0);
    assert_chance("win if marks[d4] == 7", "system.rules.marks = [1, 5, 7]", 0.5);
}

#[test]
fn state_may_hold_a_name_or_have_an_entry_for_each_key() {
    let more = "system.rules.dcs = { a = 2, b = 4 }\nsystem.state.last = { one_of = 'dcs' }
        system.state.uses = { each = 'dcs', start = 'dcs[each] / 2' }";
    assert_chance("last = b if d4 == 1\nuses[last] -= 1\nwin if uses.a == 1 and sum(uses) == 2", more, 0.25);
}

#[test]
fn chance_follows_the_position() {
    let script = "let edge = d4\nchoose turn:\n  dare by chance(d6 + edge >= 7): win\n  wait by 50%: lose";
    assert_chance(script, "", 0.5);
    assert_chance(script, "policies.measured.turn = ['dare if chance(2d6 <= edge + 3) > 41%', 'wait']", 0.5);
}

#[test]
fn members_are_picked_and_summed_and_sides_take_turns_to_open() {
    let text = r#"
        sides.a.members = { big = { hp = 2 }, small = { hp = 1 } }
        sides.b.members.twin = { hp = 1, count = 3 }
        [system]
        sides = 2
        member.hp = 1
        state.member.hp = {}
        play.standing = "sum(members.hp)"
        play.script = '''
        repeat:
            step
            for each side:
                for each member:
                    continue if hp == 0
                    choose turn:
                        hit foe in their.members if foe.hp > 0 by -foe.hp: foe.hp -= 1
                    win if sum(their.members.hp) == 0
        '''"#;
    // Opening, a fells two, loses the small one, and fells the third. Opening, b fells both at once.
    assert_wins(text, 0.5);
    assert_eq!(shares(text).1.mean_length, 1.5);
    assert_wins(&format!("opener = 'b'\n{text}"), 0.0);
}

#[test]
fn a_move_may_be_made_with_a_number_or_a_name() {
    let spend = "let purse = d4\nchoose turn:\n  spend coins from 0 to purse by coins: win if coins >= 3";
    assert_chance(spend, "", 0.5);
    assert_chance(spend, "policies.measured.turn = ['spend 3', 'spend 0']", 0.5);
    let known = "choose turn:\n  use skill in known: win if skill == lore and d4 == 1";
    assert_chance(known, "system.side.known = []\nsides.pc.known = ['Lore', 'wit']", 0.25);
}

#[test]
fn a_denied_move_is_made_only_when_no_other_is_legal() {
    let script = "let die = d4\nchoose turn:\n  dare: win\n  wait if die > 1";
    assert_chance(script, "sides.pc.deny = 'dare'", 0.25);
}

#[test]
fn the_limit_on_steps_leaves_it_unfinished() {
    let (_, shares) = shares(&alone("repeat:\n  step\n  win if d20 == 1", "rules.max_steps = 30"));
    assert!((shares.of(|outcome| outcome.winner().is_none()) - 0.95_f64.powi(30)).abs() < 1e-12);
    assert!((shares.mean_length - 20.0 * (1.0 - 0.95_f64.powi(30))).abs() < 1e-9);
}

#[test]
fn a_condition_that_names_the_thing_picks_among_the_moves_that_pass() {
    let script = "let motive = d4\nlet tilt = d2\nchoose turn:\n  wait by 9: lose
  appeal guess from 1 to 4 by guess * tilt: win if guess == motive";
    for (line, expected) in [
        ("appeal if guess == motive", 1.0),
        ("appeal any if guess == motive", 1.0),
        // The highest guess that passes, or one of those that do at random.
        ("appeal best if guess <= motive", 1.0),
        ("appeal any if guess <= motive", (1.0 + 1.0 / 2.0 + 1.0 / 3.0 + 1.0 / 4.0) / 4.0),
        ("appeal any if rating == motive * tilt", 1.0),
        ("appeal if chance(d(guess) <= motive) == 100%", 1.0),
        // This asks about the best move's rating, which is 4 or 8.
        ("appeal if rating < 5", 0.125),
    ] {
        assert_chance(script, &format!("policies.measured.turn = ['{line}', 'wait']"), expected);
    }
}

#[test]
fn a_resistance_raises_only_the_skills_that_touch_it() {
    // One check at +5 against DC 15 succeeds on a 10, or on a 12 if it is resisted.
    let text = "system = 'influence'\nsides.pc = { policy = 'measured', skills.lore = 5 }
        [rules]\nrounds = 1\nthresholds = [1]\nto_win = 1\ndcs = { lore = 15, guile = 30 }\n";
    for (more, expected) in
        [("", 0.55), ("resisted = []", 0.55), ("resisted = ['guile']", 0.55), ("resisted = 'Lore'", 0.45)]
    {
        assert_wins(&format!("{text}{more}"), expected);
    }
    let error = super::load(&format!("{text}resisted = ['lroe']")).err().unwrap();
    assert!(error.to_string().contains("did you mean `lore`"), "{error}");
}

#[test]
fn count_puts_any_condition_to_each_die() {
    let at_least_two = |each: f64| 3.0 * each * each * (1.0 - each) + each.powi(3);
    for (condition, faces) in [
        ("dice == 1 or dice == 6", 2),
        ("4 <= dice", 3),
        ("4 <= 3d6", 3),
        ("dice >= 2 and dice <= 5", 4),
        ("not dice < 6", 1),
        ("dice + 1 >= 4", 4),
        ("dice * 2 > 7", 3),
        ("dice >= 7 / 2", 3),
        ("abs(dice - 3) == 1", 2),
        ("is_hit(dice)", 2),
        ("is_hit(fresh)", 2),
        ("marks[dice] == 7", 4),
    ] {
        let script =
            format!("define is_hit(x) = x >= 5\ndefine fresh = 3d6\nlet dice = 3d6\nwin if count({condition}) >= 2");
        assert_chance(&script, "system.rules.marks = [1, 5, 7]", at_least_two(f64::from(faces) / 6.0));
    }
    assert_chance("win if count(d6 + 2 > 2d10) == 2", "", 139.0 / 600.0);
    assert_chance("win if count(2d2 < 2d2) == 2", "", 0.75 + 0.25 * 0.25);
    assert_chance("let dice = 2d6\nwin if count(sum(dice) >= 7, sum(dice) >= 10) == 1", "", 15.0 / 36.0);
    assert_chance("let die = d%\nwin if count(die <= 60, die <= 30) == 1", "", 0.3);
    assert_chance("define hit = 2d6 >= 7\nwin if count(hit, hit) == 2", "", (21.0_f64 / 36.0).powi(2));
    assert_chance("win if count(marks > 2d3) == 2", "system.rules.marks = [1, 5, 7]", 6.0 / 9.0);
    assert_chance("win if count(3 >= (d2 - 1)d6) == 1", "", 0.25);
}

/// Each chance is held, in every position, to a count of the ways that two dice can fall.
#[test]
fn the_chance_of_an_opposed_roll_is_right_to_a_hundredth_of_a_percent() {
    fn degree(die: i32, edge: i32) -> i32 {
        [5, 15, 22].iter().filter(|mark| die + edge >= **mark).count() as i32 + i32::from(die == 20)
    }
    type Holds = fn([i32; 2], [i32; 2]) -> bool;
    let cases: [(&str, i32, i32, Holds); 4] = [
        ("d20 + a >= d20 + b", 20, 40, |[x, y], [a, b]| x + a >= y + b),
        ("d100 + 10 * a > d100 + 10 * b", 100, 9, |[x, y], [a, b]| x + 10 * a > y + 10 * b),
        ("(d12 + a) / 2 - 1 >= d12 - b", 12, 30, |[x, y], [a, b]| x + a - 2 >= 2 * (y - b)),
        ("degree(d20, a) > degree(d20, b)", 20, 5, |[x, y], [a, b]| degree(x, a) > degree(y, b)),
    ];
    for (condition, faces, most, holds) in cases {
        let mut script = format!(
            "define degree(die, edge) = reached(die + edge, 5, 15, 22) + count(die == 20)
a = d4; b = 2 * d2\nlet found = chance({condition})\n"
        );
        for state in (1..=4).flat_map(|a| [[a, 2], [a, 4]]) {
            let ways = (0..faces * faces).filter(|way| holds([way / faces + 1, way % faces + 1], state)).count();
            let ([a, b], percent) = (state, 100.0 * ways as f64 / f64::from(faces * faces));
            script += &format!("win if a == {a} and b == {b} and abs(found - {percent:.4}%) < 0.01%\n");
        }
        assert_chance(&script, &format!("system.state = {{ a.max = {most}, b.max = {most} }}"), 1.0);
    }
}

#[test]
fn a_large_pool_is_summed() {
    // The totals of 51d100 lie evenly about 2575.5.
    assert_chance("win if 51d100 > 2575", "", 0.5);
}
