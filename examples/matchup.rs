//! Runs a match-up from a program: what is each point of bonus worth to Lem?
//!
//!     cargo run --release --example matchup

use retort::{Run, Scenario};

fn main() -> retort::Result<()> {
    let nobles = Scenario::open("nobles")?;
    for bonus in 0..=4 {
        let matchup = nobles.clone().set(&format!("sides.lem.bonus={bonus}"))?.matchup()?;
        let results = Run::new().duels(200_000).play(&matchup)?;
        let lem = &results.sides[0];
        println!("{bonus:+}: Lem wins {:.1}% to {:.1}%", lem.ci_low * 100.0, lem.ci_high * 100.0);
    }
    Ok(())
}
