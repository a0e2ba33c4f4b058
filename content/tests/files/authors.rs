use bankshot_content::{Content, ContentKind, SourceFile, Sources};

use crate::load;

#[test]
fn every_kind_of_file_can_name_its_author() {
    let mut sources = Sources::default();
    for file in Sources::shipped().files() {
        let text = format!("author = 'Ada'\n{}", file.text);
        sources.lay(SourceFile::new(file.kind, &file.id, &text)).unwrap();
    }
    let (content, problems) = Content::parse(sources);
    assert_eq!(problems, []);
    assert_eq!(content.theme.author.as_deref(), Some("Ada"));
    assert!(content.maps.iter().all(|(_, map)| map.author.as_deref() == Some("Ada")));
}

#[test]
fn an_author_is_one_line_of_visible_text() {
    let read = |author: &str| {
        let (content, problems) =
            load(&[(ContentKind::Body, "own", &format!("author = \"{author}\""))]);
        (content.bodies[content.bodies.find("own").unwrap()].author.clone(), problems.len())
    };
    assert_eq!(read(" Zoe\u{308}  \\u202eB "), (Some("Zoë B".into()), 0));
    assert_eq!(read(""), (None, 0));
    assert_eq!(read("\\u200b"), (None, 0));
    assert_eq!(read("\\u001b[2J"), (None, 1));
    assert_eq!(read(&"a".repeat(41)), (None, 1));
}
