//! The rolls of other games, and each kind of statement, against chances that are worked out by hand.

use super::{alone, assert_wins, shares};

#[track_caller]
fn assert_chance(script: &str, more: &str, expected: f64) {
    assert_wins(&alone(&format!("{script}\nlose"), more), expected);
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
