use crate::{CLERK, DEVIL, HERALD, REEVE, WARLORD, one, refuses};
use retort_import::{characters_csv, is_character_file, limits};
use std::io::Write;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut output = Vec::new();
    let mut zip = rawzip::ZipArchiveWriter::new(&mut output);
    for (name, bytes) in files {
        let file = zip.new_file(*name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        writer.write_all(bytes).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap();
    output
}

fn portfolio(game: &str, xml: &str) -> Vec<u8> {
    let index = format!(
        "<document><game name='{game}'/><characters><character><statblocks>\
         <statblock format='xml' folder='statblocks_xml' filename='1.xml'/></statblocks></character></characters></document>"
    );
    zipped(&[("index.xml", index.as_bytes()), ("statblocks_xml/1.xml", xml.as_bytes())])
}

#[test]
fn a_text_gives_the_same_sheet_however_it_is_wrapped_or_saved() {
    for text in [HERALD, WARLORD, REEVE] {
        let character = one(text);
        for width in (10..50).step_by(3).chain([72]) {
            let options = textwrap::Options::new(width).break_words(false);
            assert_eq!(one(textwrap::fill(text, options)), character, "at {width}");
        }
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(one(utf16), character);
        for (from, to) in [("\n", " "), ("\n", "\r\n"), ("\n", "\r"), ("\n", "\n\n"), (" ", "\u{a0}"), (" ", " \t")] {
            assert_eq!(one(text.replace(from, to)), character, "{to:?}");
        }
    }
}

#[test]
fn text_is_read_whole_in_an_older_encoding_or_is_refused() {
    let windows = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let signed = HERALD.replace("Appraise +6", "Appraise –6").replace("–1\n", "–1; Racial Modifiers –4 Diplomacy\n");
    assert!(one(&signed).sums[2].contains("- 4 racial") && one(&signed).skills[0].1 == -6);
    for text in [
        HERALD,
        &signed,
        &signed.replace("Appraise –", "Appraise–"),
        &signed.replace("Ysolde", "Björn"),
        &REEVE.replace("(+0)", "(–1)"),
        WARLORD,
    ] {
        assert_eq!(one(windows(text)), one(text));
    }
    assert_eq!(one(windows(&CLERK.replace("UTF-8", "ISO-8859-1"))), one(CLERK));
    refuses(windows(CLERK), "is not UTF-8");
    refuses(HERALD.replace("+2 Dex", "\u{fffd}2 Dex"), "line 8 has a character that is lost");
    refuses(Vec::from_iter(HERALD.encode_utf16().flat_map(u16::to_le_bytes)), "line 1");
}

#[test]
fn html_gives_the_text_that_a_browser_would_show() {
    let named = |name: &str| one(HERALD.replace("Ysolde Marrow", name)).name;
    assert_eq!(named("Bj&ouml;rn &amp; &#197;sa &#x2019;t &Eacute;mile"), "Björn & Åsa ’t Émile");
    assert_eq!(named("<b title='a > b'>Tam</b> & Lute<sup><a>UM</a></sup>"), "Tam & Lute");
    let page = format!(
        "<!doctype html><title>Heralds CR 3</title><script>if (a<b) go('<p>')</script><!-- Str 1 --><p>{}",
        HERALD.replace('\n', "<br/>").replace("–", "&#150;").replace(" +", "&nbsp;&plus;")
    );
    assert_eq!(one(page), one(HERALD));
    refuses(format!("{HERALD}<a href='\n{HERALD}"), "no end");
}

#[test]
fn a_portfolio_old_or_new_gives_what_its_stat_blocks_do() {
    assert_eq!(one(portfolio("Pathfinder Roleplaying Game", CLERK)), one(CLERK));
    let old = format!(
        "<document signature='Hero Lab Portfolio'><portfolio><hero><statblock>{HERALD}</statblock></hero></portfolio></document>"
    );
    assert_eq!(one(old), one(HERALD));
}

#[test]
fn other_games_and_formats_are_refused_by_name() {
    refuses(HERALD.replace("CMB +6; CMD 18", "Grp +6"), "D&D 3.5");
    refuses("Toad\nArmor Class 11\nHit Points 4 (1d8)\nSenses passive Perception 9\nChallenge 0 (10 XP)", "D&D 5e");
    refuses("Toad Creature 1\nPerception +5\nStr +0, Dex +2, Con +1, Int -4, Wis +1, Cha +0", "Pathfinder 2e");
    refuses("Toad CR 1\nEAC 11; KAC 13", "Starfinder");
    refuses(r#"{"name": "Toad", "system": {}, "_stats": {"systemId": "pf1"}}"#, "Foundry");
    refuses(CLERK.replace("Appraise", "Listen"), "Hero Lab file for D&D 3.5");
    refuses(portfolio("Shadowrun", CLERK), "Hero Lab file for Shadowrun");
    refuses("%PDF-1.7", "a PDF");
    refuses(zipped(&[("word/document.xml", b"")]), "word processor");
    refuses(&portfolio("Pathfinder", CLERK)[..300], "damaged");
    refuses(CLERK.replace("</skills>", ""), "damaged at line 28");
    refuses(" \n", "empty");
    refuses(one(HERALD).sheet(), "own files");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    refuses(vec![b' '; limits::FILE_BYTES as usize + 1], "limit of");
    refuses(vec![b'x'; limits::TEXT_BYTES + 1], "limit for text");
    refuses(format!("<document>{}", "<a>".repeat(limits::NESTING)), "64 deep");
    refuses(format!("<document><public>{}</public></document>", "<character/>".repeat(251)), "more characters");
    // The size is refused as it is stated, before anything is unpacked.
    let mut zip = zipped(&[("index.xml", b"<document/>")]);
    let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&(limits::UNPACKED_BYTES as u32 + 1).to_le_bytes());
    refuses(&zip, "unpacked");
    zip[entry + 24..entry + 28].copy_from_slice(&3_u32.to_le_bytes());
    refuses(zip, "damaged");
}

#[test]
fn a_name_stays_text_in_a_sheet_a_table_and_a_files_name() {
    let odd = one(HERALD.replace("Ysolde Marrow", "=\"Con\", ../\u{1b}Q"));
    assert_eq!(odd.sheet().parse::<toml::Table>().unwrap()["name"].as_str(), Some("=\"Con\", ../ Q"));
    assert_eq!(odd.slug(), "con-q");
    assert_eq!(characters_csv(&[odd]), "name,game,level,int,wis,cha\n\"'=\"\"Con\"\", ../ Q\",pathfinder,10,15,9,20\n");
    assert_eq!(one(HERALD.replace("Ysolde Marrow", "Nul")).slug(), "the-nul");
}

#[test]
fn a_sheet_in_toml_is_told_from_a_file_to_import_whatever_its_name() {
    assert!([HERALD, DEVIL, CLERK, WARLORD, REEVE].iter().all(|text| is_character_file("a", text.as_bytes())));
    let sheets =
        [&one(HERALD).sheet(), "[ranks] # hers\nBluff = 1", "ranks.'Perform (act)' = 1", "# nothing", "\"é\"=1"];
    assert!(!sheets.iter().any(|text| is_character_file("a.txt", text.as_bytes())));
}
