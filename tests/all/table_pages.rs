//! `retort worksheet`: the GM's page and the players'.

use crate::support::Workdir;

fn pages(dir: &Workdir, arguments: &str) -> [String; 2] {
    let advice = if arguments.contains("--strength") { "" } else { "--no-advice" };
    dir.ok(&format!("worksheet {arguments} {advice} --out out"));
    ["worksheet", "players"].map(|page| dir.read(&format!("out/{page}.html")))
}

#[test]
fn the_players_page_is_the_same_whatever_the_npc_has_and_whatever_biases_they_do_not_know() {
    let dir = Workdir::new();
    for (scenario, secrets) in [
        (
            "nobles",
            "--set audience.biases={logic=3,wit=-2} --set sides.meligaster.tactics={baiting=19} --set sides.meligaster.hit_dice=9",
        ),
        (
            "embassy",
            "--set sides.court.bonus=3 --set sides.court.extra_hp=7 --set sides.court.members.duke.passive_insight=25",
        ),
    ] {
        let ([gm, players], [other_gm, other_players]) =
            (pages(&dir, scenario), pages(&dir, &format!("{scenario} {secrets}")));
        assert!(gm != other_gm && players == other_players, "{scenario}");
    }
    let [_, players] = pages(&dir, "nobles --set sides.lem.knows=wit");
    assert!(players.contains("The biases that you know are in it: wit +2.") && !players.contains("flattery +2"));
}

#[test]
fn the_players_are_those_that_the_scenario_or_the_command_names_and_are_never_guessed() {
    let dir = Workdir::new();
    for (scenario, secret, sides) in [
        ("hard-bargain", "extra_hp", ["guildmaster", "merchant"]),
        ("nobles", "extra_determination", ["meligaster", "lem"]),
    ] {
        let shown = |whose: &str| {
            let page = |more: &str| pages(&dir, &format!("{scenario} --play measured {whose} {more}"))[1].clone();
            let plain = page("");
            sides.map(|side| page(&format!("--set sides.{side}.{secret}=3")) != plain)
        };
        assert_eq!(shown(""), [false, true], "{scenario}");
        assert_eq!(shown(&format!("--players {}", sides[0])), [true, false], "{scenario}");
        assert_eq!(shown("--set players=[]"), [false, false], "{scenario}");
    }
    assert!(dir.ok("worksheet novices --play measured").contains("their page holds nobody's numbers"));
    dir.refuses("check nobles --set players=lam", &["unknown side `lam`", "did you mean `lem`"]);
}

#[test]
fn the_gms_page_counts_each_side_down_from_its_determination() {
    let [gm, players] = pages(&Workdir::new(), "nobles");
    // The book gives Meligaster 12 and Lem 8.
    assert!(gm.contains("<dd><i>12</i><i>11</i>") && gm.contains("<dd><i>8</i><i>7</i>"));
    assert!(players.contains("<dd><i>8</i><i>7</i>") && !players.contains("<i>12</i>"));
}

#[cfg(feature = "slow")]
mod slow {
    use super::*;

    #[test]
    fn a_tougher_npc_leaves_the_players_fewer_wins() {
        let dir = Workdir::new();
        let wins = ["gentle", "fair", "tough"].map(|strength| {
            let [gm, _] = pages(&dir, &format!("novices --players heckler --strength {strength}"));
            let (_, rest) = gm
                .split_once(&format!("Playing clerk: {strength}"))
                .unwrap()
                .1
                .split_once("heckler wins about ")
                .unwrap();
            rest.split_once('%').unwrap().0.parse::<f64>().unwrap()
        });
        assert!(wins[0] > wins[2] && wins.is_sorted_by(|a, b| a >= b), "{wins:?}");
    }
}
