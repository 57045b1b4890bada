//! The solver under house rules.

use crate::support::{Workdir, number};

#[test]
fn the_solver_agrees_with_play_under_house_rules() {
    let small = "--set sides.heckler.base_determination=3 --set sides.orator.base_determination=3";
    let roller = "--set rules.dice=2d4 --set rules.reroll=better --set sides.orator.edges.any=1 \
                  --set 'sides.orator.triggers.t={ on = \"roll\", do = [\"succeed if roll == 2\", \"fail if roll == 8\"], times = 2 }'";
    let brief = "--set sides.merchant.hp=12 --set sides.guildmaster.hp=14 --set sides.guildmaster.fame=1";
    for case in [format!("last-word {small}"), format!("last-word {small} {roller}"), format!("hard-bargain {brief}")] {
        let dir = Workdir::new();
        dir.ok(&format!("solve {case} --out exact"));
        dir.ok(&format!("run {case} --duels 40000 --out played"));
        let exact = number(&dir.csv("exact/solve.csv")[0], "win_low");
        let played = number(&dir.csv("played/summary.csv")[0], "win_rate");
        assert!((exact - played).abs() < 4.0 * (exact * (1.0 - exact) / 4e4).sqrt(), "{case}: {exact}, {played}");
    }
}
