use std::io;

use bankshot_client::Disconnect;
use bankshot_discovery::{CodeLookupError, Invite};
use bankshot_language::Language;
use bankshot_link::{ConnectError, LinkError};
use bankshot_rules::CouchFull;
use bankshot_session::SessionError;
use bankshot_storage::{StoreError, WriteError};
use bankshot_wire::{CloseReason, GameVersion, Refusal};

use crate::Translate;

fn gave_up(last: Disconnect) -> Disconnect {
    Disconnect::GaveUp(last.into())
}

fn unwritable(cause: io::Error) -> StoreError {
    StoreError::Unwritable { path: "Easy".into(), cause }
}

#[test]
fn an_error_is_translated_with_its_cause_and_keeps_its_values() {
    Language::matching("es").unwrap().set_current();
    assert_eq!(
        gave_up(Disconnect::HostSilent).translate(),
        "se perdió la conexión, y tras un minuto de intentos no se encontró la sala: el anfitrión dejó de responder"
    );
    assert_eq!(
        unwritable(io::Error::other("no space")).translate(),
        "no se puede guardar Easy: no space"
    );
    assert_eq!(
        Refusal::GuestKicked("Easy".into()).translate(),
        "Easy ha sido expulsado de la sala"
    );
}

#[test]
fn the_english_screen_says_what_the_command_line_does_and_the_spanish_one_does_not() {
    use CloseReason::*;
    let version = |protocol| GameVersion { protocol, game: "1.0".into() };
    let full = RoomFull(bankshot_rules::RoomFull { seats: 2 });
    let reasons = [
        OtherVersion { host: version(4), client: version(5) },
        UnknownVersion,
        RoomClosed,
        NoSuchRoom,
        RoomMoved,
        HostLeft,
        full,
        Locked,
        Kicked,
        Banned,
        StillBanned,
        NeverReady,
        JoinedAgain,
    ];
    let mut errors = Vec::from(reasons.map(|it| anyhow::Error::new(Disconnect::Closed(it))));
    let no_code = CodeLookupError::Offline("friday".parse().unwrap());
    errors.extend([
        gave_up(Disconnect::from_driver(LinkError::TimedOut)).into(),
        gave_up(Disconnect::from_driver(ConnectError::Offline)).into(),
        Disconnect::from_driver(SessionError::from(no_code)).into(),
        Disconnect::NoSuccessor.into(),
        Invite::find("bankshotaegq").unwrap_err().into(),
        unwritable(io::Error::other(WriteError::ReadOnly)).into(),
    ]);
    for error in errors {
        Language::ENGLISH.set_current();
        assert_eq!(error.translate(), format!("{error:#}"));
        Language::matching("es").unwrap().set_current();
        assert_ne!(error.translate(), format!("{error:#}"));
    }
    Language::ENGLISH.set_current();
    let refusal = Refusal::NoSeat(CouchFull.into());
    assert_eq!(refusal.translate(), refusal.to_string());
}
