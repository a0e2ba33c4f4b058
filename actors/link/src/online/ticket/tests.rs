use std::net::{IpAddr, Ipv6Addr};

use iroh::SecretKey;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn ticket_for(secret: [u8; 32], relay: Option<&str>, sockets: &[SocketAddr]) -> Ticket {
    Ticket::new(
        &EndpointAddr::new(SecretKey::from_bytes(&secret).public())
            .with_addrs(sockets.iter().copied().map(TransportAddr::Ip))
            .with_addrs(relay.map(|url| TransportAddr::Relay(url.parse().unwrap()))),
        RoomId::from_bytes([9; 16]),
    )
}

fn example() -> Ticket {
    ticket_for([7; 32], Some("https://relay.example"), &["192.168.1.5:4000".parse().unwrap()])
}

#[test]
fn a_ticket_survives_being_pasted() {
    let text = example().to_string();
    let (start, end) = text.split_at(50);
    for pasted in [
        format!("  {text}\r\n"),
        format!("“{text}”"),
        format!("`{}`", text.to_uppercase()),
        format!("Play Bankshot with me! Use {text} and be quick"),
        format!("Größe 🎮 bankshot {text}."),
        format!("> {start}\r\n> {end}\r\n"),
        format!("{start}\u{ad}\u{200b}-\n{end}"),
        format!("bankshot://{text}"),
        example().link(),
        format!("not {start}, I meant {text}"),
        format!("{{\"event\":\"ready\",\"ticket\":\"{text}\"}}"),
    ] {
        assert_eq!(Ticket::find(&pasted), Ok(example()), "{pasted}");
    }
}

#[test]
fn other_text_is_not_a_ticket() {
    let prose = "Bankshot is a game that we should all be playing together later this evening";
    for text in ["", "hello", "let's play bankshot", prose, &"bankshot ".repeat(1 << 20)] {
        assert_eq!(Ticket::find(text), Err(TicketError::NotATicket), "{text:.80}");
    }
}

#[test]
fn a_ticket_cut_anywhere_is_cut_short() {
    let text = example().to_string();
    for length in Ticket::KIND.len()..text.len() {
        assert_eq!(Ticket::find(&text[..length]), Err(TicketError::CutShort), "{length}");
    }
    let preview = format!("Join {}… {}", &text[..60], "and so on ".repeat(20));
    assert_eq!(Ticket::find(&preview), Err(TicketError::CutShort));
}

#[test]
fn any_one_wrong_character_is_a_typo() {
    let text = example().to_string();
    for position in Ticket::KIND.len()..text.len() {
        for wrong in ('a'..='z').chain('0'..='9').chain(['é']) {
            let typed = format!("{}{wrong}{}", &text[..position], &text[position + 1..]);
            if typed != text {
                assert_eq!(Ticket::find(&typed), Err(TicketError::Mistyped), "{typed}");
            }
        }
    }
}

#[test]
fn another_version_is_named() {
    let text = format!("bankshot{}", BASE32_NOPAD.encode(&seal(2, vec![1; 60])));
    assert_eq!(Ticket::find(&text), Err(TicketError::OtherVersion { theirs: 2 }));
}

#[test]
fn the_largest_ticket_fits_its_header() {
    let relay = format!("{:a<1$}/", "https://relay.example/", MAX_RELAY_URL_BYTES - 1);
    let sockets: Vec<_> = (65000..65100).map(|port| (Ipv6Addr::LOCALHOST, port).into()).collect();
    let mut ticket = ticket_for([7; 32], Some(&relay), &sockets);
    ticket.room = ticket.room.widened(Visibility::Public);
    assert!(ticket.relay.is_some() && ticket.sockets.len() == MAX_ADDRESSES);
    assert_eq!(Ticket::from_bytes(&ticket.to_bytes()).as_ref(), Ok(&ticket));
    assert_eq!(Ticket::find(&ticket.to_string()), Ok(ticket));
}

fn any_ticket() -> impl Strategy<Value = Ticket> {
    let relay = proptest::option::of("https://[a-w]{1,20}\\.example");
    let sockets = proptest::collection::vec(any::<(IpAddr, u16)>().prop_map_into(), 0..6);
    let audience = proptest::sample::select(&Visibility::ALL[..]);
    (any::<[u8; 32]>(), relay, sockets, audience).prop_map(|(secret, relay, sockets, audience)| {
        let ticket = ticket_for(secret, relay.as_deref(), &sockets);
        Ticket { room: ticket.room.widened(audience), ..ticket }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_ticket_is_found_wrapped_in_any_text(
        ticket in any_ticket(), before in ".{0,80}", after in ".{0,80}", width in 1..100_usize,
    ) {
        let text = ticket.to_string();
        let lines: Vec<_> = text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        let pasted = format!("{before}{}{after}", lines.join(" \r\n"));
        prop_assert_eq!(&Ticket::decode_string(&text).unwrap(), &ticket);
        prop_assert_eq!(Ticket::find(&pasted), Ok(ticket));
    }

    #[test]
    fn noise_is_never_a_ticket(text in "(bankshot|[a-z2-7]{1,40}|.){0,20}") {
        prop_assert!(Ticket::find(&text).is_err());
    }

    #[test]
    fn a_forged_body_is_refused_or_can_be_shared_again(
        ticket in any_ticket(), position: prop::sample::Index, byte: u8,
    ) {
        let bytes = ticket.encode_bytes();
        let mut body = bytes[GROUP_BYTES..bytes.len() - CHECKSUM_BYTES].to_vec();
        *position.get_mut(&mut body) = byte;
        match Ticket::from_bytes(&seal(TICKET_VERSION, body)) {
            Ok(forged) => prop_assert_eq!(Ticket::find(&forged.to_string()), Ok(forged)),
            Err(error) => prop_assert_eq!(error, TicketError::Mistyped),
        }
    }
}
