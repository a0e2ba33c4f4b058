//! Several games in one room, which all get frames while a test waits.

use std::ops::{Index, IndexMut};

use bankshot_content::{Content, ContentKind, SourceFile};
use bankshot_host::RoomConfig;
use bankshot_link::Ticket;
use bankshot_rules::Phase;
use bankshot_setup::MatchArgs;
use bankshot_ui::tr;

use super::test_game::TestGame;

pub(super) const ADA: usize = 0;
pub(super) const BO: usize = 1;
pub(super) const CLEO: usize = 2;
pub(super) const DOT: usize = 3;
const NAMES: [&str; 4] = ["Ada", "Bo", "Cleo", "Dot"];

/// Ada hosts, and the others have joined in order.
pub(super) struct Friends {
    games: Vec<Option<TestGame>>,
    pub(super) ticket: Ticket,
    settings: String,
}

impl Friends {
    pub(super) fn of(people: usize, mode: &str) -> Self {
        Self::with(people, mode, "", |_| {})
    }

    /// Each has these `settings`. Matches have no end, and no bots.
    pub(super) fn with(
        people: usize,
        mode: &str,
        settings: &str,
        edit: impl FnOnce(&mut RoomConfig),
    ) -> Self {
        let mode = Some(mode.to_owned());
        let args = MatchArgs { mode, bots: Some(0), duration: Some(3600), ..MatchArgs::default() };
        let (ada, ticket) = TestGame::host_edited(&format!("name = 'Ada'\n{settings}"), args, edit);
        let mut friends = Self { games: vec![Some(ada)], ticket, settings: settings.to_owned() };
        for _ in 1..people {
            friends.add(friends.ticket.clone());
        }
        friends
    }

    /// The next person sets out with this ticket.
    pub(super) fn dial(&mut self, ticket: Ticket) -> usize {
        let settings = format!("name = '{}'\n{}", NAMES[self.games.len()], self.settings);
        self.games.push(Some(TestGame::join_with(&settings, ticket)));
        self.games.len() - 1
    }

    pub(super) fn add(&mut self, ticket: Ticket) {
        let name = NAMES[self.dial(ticket)];
        self.until_all("the newcomer", |game| {
            game.phase().is_some() && game.view().room.present().any(|it| it.name == name)
        });
    }

    /// The game gets no more frames. Dropping it leaves the room.
    pub(super) fn take(&mut self, who: usize) -> TestGame {
        self.games[who].take().unwrap()
    }

    pub(super) fn put_back(&mut self, who: usize, game: TestGame) {
        self.games[who] = Some(game);
    }

    #[track_caller]
    pub(super) fn until(&mut self, who: usize, what: &str, is_so: impl Fn(&TestGame) -> bool) {
        let mut game = self.take(who);
        game.until(what, |game| {
            self.games.iter_mut().flatten().for_each(TestGame::frame);
            is_so(game)
        });
        self.put_back(who, game);
        self.games.iter_mut().flatten().for_each(TestGame::settle);
    }

    #[track_caller]
    pub(super) fn until_all(&mut self, what: &str, is_so: impl Fn(&TestGame) -> bool) {
        for who in 0..self.games.len() {
            if self.games[who].is_some() {
                self.until(who, what, &is_so);
            }
        }
    }

    #[track_caller]
    pub(super) fn until_reads(&mut self, who: usize, words: &str) {
        self.until(who, words, |game| game.reads(words));
    }

    #[track_caller]
    pub(super) fn until_phase(&mut self, phase: Phase) {
        self.until_all(&format!("{phase:?}"), |game| game.phase() == Some(phase));
    }

    pub(super) fn start(&mut self) {
        self[ADA].click(&tr!("lobby-start"));
        self.until_phase(Phase::Play);
        // Only then does whoever leaves count as having played.
        self.until(ADA, "the first tick of play", |ada| {
            let stats = ada.runner.app.room().unwrap().session.client().stats();
            stats.confirmed_tick > ada.view().room.phase_started + 1
        });
    }
}

pub(super) fn retune(room: &mut RoomConfig, old: &str, new: &str) {
    let mut sources = room.content.sources.clone();
    let file = sources.get(ContentKind::Tuning, "game").unwrap().clone();
    assert!(file.text.contains(old));
    sources.lay(SourceFile { text: file.text.replace(old, new).into(), ..file }).unwrap();
    let (content, problems) = Content::parse(sources);
    assert!(problems.is_empty(), "{problems:?}");
    room.content = content.into();
}

impl Index<usize> for Friends {
    type Output = TestGame;

    fn index(&self, who: usize) -> &TestGame {
        self.games[who].as_ref().unwrap()
    }
}

impl IndexMut<usize> for Friends {
    fn index_mut(&mut self, who: usize) -> &mut TestGame {
        self.games[who].as_mut().unwrap()
    }
}
