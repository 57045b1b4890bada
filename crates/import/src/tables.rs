//! `characters.csv` and `skills.csv`.

use crate::{Character, Game};

pub fn characters_csv(characters: &[Character]) -> String {
    let row = |it: &Character| {
        let scores = it.scores.map(|score| score.map(|score| score.to_string()).unwrap_or_default());
        let game = if it.game == Game::Pathfinder { "pathfinder" } else { "4e" };
        [cell(&it.name), game.into(), it.level.to_string()].into_iter().chain(scores).collect()
    };
    csv("name,game,level,int,wis,cha", characters.iter().map(row).collect())
}

pub fn skills_csv(characters: &[Character]) -> String {
    let rows = characters
        .iter()
        .flat_map(|it| it.skills.iter().map(|(skill, total)| vec![cell(&it.name), skill.clone(), total.to_string()]));
    csv("name,skill,total", rows.collect())
}

/// A spreadsheet would run a name that starts like a formula.
fn cell(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.into() }
}

fn csv(header: &str, rows: Vec<Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(format!("{header}\n").into_bytes());
    for row in rows {
        writer.write_record(row).expect("the rows are equally long");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into()
}
