use bankshot_content::{Content, MAX_FILE_BYTES};
use bankshot_sharing::{Bundle, CodeError};

use crate::examples::{labels, yard};

#[test]
fn every_shipped_map_fits_a_chat_message_and_gives_the_same_arena_back() {
    let content = Content::shipped();
    for (_, map) in content.maps.iter() {
        let code = Bundle::gather(&map.file, &content.sources).to_code().unwrap();
        assert!(code.len() < 2000, "{} takes {} characters", map.id(), code.len());
        assert!(code.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        assert_eq!(Bundle::find(&code).unwrap().files(), std::slice::from_ref(&map.file));
    }
}

#[test]
fn a_code_is_found_in_whatever_a_chat_makes_of_it() {
    let code = yard().to_code().unwrap();
    let lines: Vec<_> = code.as_bytes().chunks(72).map(|it| str::from_utf8(it).unwrap()).collect();
    for message in [
        format!("Try my map! {code} it is great"),
        format!("[12:01] Ada: “**`{code}`**”."),
        format!("paste the bshare code: {code}and then play"),
        format!("<https://example.org/play/#{code}&utm_source=chat>"),
        format!("bankshot://{code}/"),
        code.to_uppercase(),
        lines.join("\r\n> "),
        lines.join(" "),
        lines.join("\u{200b}"),
    ] {
        assert_eq!(Bundle::find(&message), Ok(yard()), "{message}");
    }
    assert_eq!(Bundle::find("Try my map!"), Err(CodeError::NotFound));
}

#[test]
fn a_code_that_is_cut_anywhere_is_said_to_be_cut_short() {
    let code = yard().to_code().unwrap();
    let chatter = " and so on".repeat(200);
    for end in "bshare".len()..code.len() {
        for rest in ["", "\n", "…", &chatter] {
            // The words after a cut can happen to supply the one letter that is missing.
            let found = Bundle::find(&format!("{}{rest}", &code[..end]));
            assert!(found == Err(CodeError::CutShort) || found == Ok(yard()), "{end}: {found:?}");
        }
        assert!(Bundle::find(&code[..end]).is_err());
    }
}

#[test]
fn a_code_with_any_letter_changed_is_said_to_be_changed() {
    let code = yard().to_code().unwrap();
    for at in "bshare".len()..code.len() {
        for letter in ["a", "7", "0"].into_iter().filter(|&it| it != &code[at..=at]) {
            let changed = format!("{}{letter}{}", &code[..at], &code[at + 1..]);
            assert_eq!(Bundle::find(&changed), Err(CodeError::Changed), "{letter} at {at}");
        }
    }
}

#[test]
fn a_code_holds_only_content_and_only_what_its_main_file_needs() {
    let read = |listing: &[u8]| Bundle::from_bytes(&Bundle::frame(listing).unwrap());
    let bomb = [b"maps/big\n", &vec![b' '; 2 * MAX_FILE_BYTES][..], b"\0"].concat();
    for listing in [&b""[..], b"maps/../../x\n\0", b"tuning/game\n\0", b"maps/a\n\x1b[2J\0", &bomb]
    {
        assert_eq!(read(listing), Err(CodeError::NotContent));
    }
    let smuggler = read(b"weapons/extra\n\0maps/yard\n\0").unwrap();
    assert_eq!(labels(smuggler.files()), ["maps/yard.toml"]);
}

#[test]
fn a_code_of_a_later_format_asks_for_an_update() {
    let sum = crc32fast::hash(&[2, 0, 0]).to_le_bytes();
    assert_eq!(Bundle::from_bytes(&[2, 0, 0, sum[0], sum[1]]), Err(CodeError::Newer));
}

#[test]
fn every_code_in_a_message_is_found_once_and_a_damaged_one_is_not_passed_over() {
    let card = Bundle::from_bytes(&Bundle::frame(b"cards/mortar\n\0").unwrap()).unwrap();
    let [first, second] = [&yard(), &card].map(|bundle| bundle.to_code().unwrap());
    let message = format!("map: {first} and the card: {second}\n> {first}");
    assert_eq!(Bundle::find_all(&message), Ok(vec![yard(), card]));
    let cut = format!("{second} and {}", &first[..99]);
    assert_eq!(Bundle::find_all(&cut), Err(CodeError::CutShort));
    assert_eq!(Bundle::find_all(&format!("{second} ").repeat(17)), Err(CodeError::TooMany));
}
