//! Whatever is done to a file, it is refused as bad input or gives sheets that load.

use crate::{BARD, CLERK, DEVIL, HERALD, REEVE, WARLORD, loads};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const SAMPLES: [&str; 6] = [HERALD, DEVIL, CLERK, BARD, WARLORD, REEVE];
const PIECES: [&str; 16] = [
    "(",
    ")",
    "[",
    ",",
    ";",
    "\n",
    "-",
    "+199",
    "-199",
    "99999999999",
    "0",
    "é",
    "İ",
    "\"",
    "&#27;",
    " Profession (any) +3, ",
];

/// `RETORT_FUZZ=N` tries N files of each kind.
fn fuzz(sample: usize) {
    let rounds = std::env::var("RETORT_FUZZ").map_or(40, |rounds| rounds.parse().unwrap());
    let mut read = 0;
    for seed in 0..rounds {
        let (mut random, mut text) = (Pcg64Mcg::seed_from_u64(seed), SAMPLES[sample].to_owned());
        for _ in 0..random.random_range(1..5) {
            let other = SAMPLES[random.random_range(0..SAMPLES.len())];
            let mut span = |text: &str| {
                let from = text.floor_char_boundary(random.random_range(0..=text.len()));
                from..text.floor_char_boundary(from + random.random_range(0..6_usize).pow(2))
            };
            let (mut cut, graft) = (span(&text), span(other));
            // Most damage to XML would stop at its syntax, so this goes for the next value.
            if let Some(quote) = text[cut.start..].find("=\"").filter(|_| random.random_bool(0.8)) {
                let from = cut.start + quote + 2;
                cut = from..from + text[from..].find('"').unwrap_or(0);
            }
            text.replace_range(cut, PIECES.get(random.random_range(0..24)).unwrap_or(&&other[graft]));
        }
        match retort_import::read("file", text.as_bytes()) {
            Ok(characters) => read += characters.iter().map(loads).count() as u64,
            Err(error) => assert_eq!(error.exit_status(), 2),
        }
    }
    assert!(read * 20 > rounds, "only {read} were read");
}

#[test]
fn a_stat_block() {
    fuzz(0);
}

#[test]
fn markdown() {
    fuzz(1);
}

#[test]
fn the_builders_xml() {
    fuzz(2);
    fuzz(3);
}

#[test]
fn the_texts_of_4e() {
    fuzz(4);
    fuzz(5);
}
