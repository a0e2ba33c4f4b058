//! The trials that are too long for every test run. `cargo xtask soak`, `netcode`, `balance` and
//! the like lead here.

use std::{path::PathBuf, process::ExitCode, time::Duration};

use bankshot_actor_tests::bot_trials;
use bankshot_content::{Content, TICKS_PER_SECOND};
use bankshot_discovery::Invite;
use bankshot_simulator::{ClientConditions, needless_takeovers, soak};
use bankshot_system_tests::{
    arenas, costs,
    desktop::VirtualDesktop,
    evening,
    full_match::FullMatch,
    netcode,
    netlab::{LabInternet, code_lookup, delay_line},
    takeover::{MachineSource, time_to_resume},
    wine,
};
use clap::Parser;

const NETWORKS: [&str; 3] = ["loopback", "lan", "NATs"];

#[derive(Parser)]
enum TrialCommand {
    /// Run the fault simulator on many seeds
    Soak {
        /// The first seed; without --seeds, the only one
        #[arg(long)]
        seed: Option<u64>,
        /// How many seeds [default: 2000]
        #[arg(long)]
        seeds: Option<u64>,
    },
    /// Measure how online play feels on several kinds of line
    Netcode {
        /// Only the line-ups whose names hold one of these [default: all]
        names: Vec<String>,
        /// One-minute matches on each line
        #[arg(long, default_value_t = 10)]
        matches: u64,
    },
    /// Time takeovers between real processes, and count the needless ones on a bad line
    Takeovers {
        #[arg(value_parser = NETWORKS, default_values = NETWORKS)]
        networks: Vec<String>,
        /// Simulated one-minute matches in which no host is lost
        #[arg(long, default_value_t = 100)]
        matches: u64,
        /// Takeovers to time, for each network and each way that a host can go
        #[arg(long, default_value_t = 5)]
        runs: usize,
    },
    /// Measure the bots' skills against each other, and the fairness of teams
    Balance {
        #[arg(default_values = ["crossfire", "foundry", "gauntlet", "pinwheel"])]
        maps: Vec<String>,
        /// Duels for each pair of skills on each map
        #[arg(long, default_value_t = 100)]
        matches: u64,
    },
    /// Play every mode on each arena, and measure its fairness in duels
    Arenas {
        /// Ids or files [default: every shipped map]
        maps: Vec<String>,
        #[arg(long, default_value_t = 400)]
        duels: u64,
    },
    /// Check generated arenas, and see that bots score on each
    Generated {
        #[arg(long, default_value_t = 1000)]
        seeds: u64,
    },
    /// Measure each weapon's kills among six bots who all have it
    Weapons {
        #[arg(long, default_value_t = 20)]
        matches: u64,
    },
    /// Measure how long lives are in Deathmatch, and how a blind bot fares
    Lives(evening::TrialArgs),
    /// Measure the pace and the variety of Draft
    Draft(evening::TrialArgs),
    /// Measure how often each card's holder wins a duel
    Cards(evening::TrialArgs),
    /// Measure how often each kit wins against the others
    Kits(evening::TrialArgs),
    /// Measure how long bots of each skill last in Collapse
    Collapse {
        #[arg(long, default_value_t = 100)]
        runs: u64,
        #[arg(long, default_value = "blaster")]
        weapon: String,
    },
    /// Measure how often bots capture in Portals, and the fairness of its sides
    Portals {
        #[arg(long, default_value_t = 100)]
        matches: u64,
        #[arg(long, default_value = "normal")]
        skill: String,
    },
    /// Measure how four `normal` bots play a team mode, on its own map and on one with no markers
    Objective {
        mode: String,
        #[arg(long, default_value_t = 100)]
        matches: u64,
        /// [default: the mode's own, and crossfire]
        #[arg(long)]
        map: Vec<String>,
    },
    /// Record a match of sixteen from a virtual sound device, and time edits of a sound
    Listen {
        /// Keep the recording in this WAV file
        file: Option<PathBuf>,
    },
    /// Measure what the binary that BANKSHOT_BINARY names costs to run
    Costs {
        /// [default: all]
        #[arg(value_parser = costs::MEASURES.map(|(name, _)| name))]
        names: Vec<String>,
    },
    /// Play the bankshot.exe in this folder under Wine, and leave screenshots there
    Wine { folder: PathBuf },
    /// The part of `costs` that has to run inside its network namespace
    #[command(hide = true)]
    DelayLine { from: u16, to: u16, delay_ms: u64 },
    /// The part of the tests of codes that has to run inside their network namespace
    #[command(hide = true)]
    LookUp { codes: Vec<Invite> },
}

fn main() -> ExitCode {
    match TrialCommand::parse() {
        TrialCommand::Soak { seed, seeds } => return run_soak(seed, seeds),
        TrialCommand::Netcode { names, matches } => netcode::run(&names, matches),
        TrialCommand::Takeovers { networks, matches, runs } => {
            return takeovers(&networks, matches, runs);
        }
        TrialCommand::Balance { maps, matches } => balance(&maps, matches),
        TrialCommand::Arenas { maps, duels } => return exit_code(arenas::designed(maps, duels)),
        TrialCommand::Generated { seeds } => return exit_code(arenas::generated(seeds)),
        TrialCommand::Weapons { matches } => {
            for (_, weapon) in Content::shipped().weapons.iter().filter(|(_, it)| it.damage > 0) {
                let kills = bot_trials::kills_a_minute(weapon.id(), 0..matches);
                println!("{}: {kills:.1} kills a minute", weapon.id());
            }
        }
        TrialCommand::Lives(args) => return exit_code(evening::lives(&args)),
        TrialCommand::Draft(args) => return exit_code(evening::draft(&args)),
        TrialCommand::Cards(args) => return exit_code(evening::cards(&args)),
        TrialCommand::Kits(args) => return exit_code(evening::kits(&args)),
        TrialCommand::Collapse { runs, weapon } => {
            for skill in ["easy", "normal", "hard"] {
                println!("{skill}\n{}\n", bot_trials::runs(&weapon, &[skill], 0..runs));
            }
        }
        TrialCommand::Portals { matches, skill } => portals(matches, &skill),
        TrialCommand::Objective { mode, matches, map } => objective(&mode, matches, map),
        TrialCommand::Listen { file } => return listen(file),
        TrialCommand::Costs { names } => {
            let is_wanted = |name| names.is_empty() || names.iter().any(|it| it == name);
            for (_, run) in costs::MEASURES.iter().filter(|(name, _)| is_wanted(name)) {
                run();
            }
        }
        TrialCommand::LookUp { codes } => code_lookup::run(codes),
        TrialCommand::Wine { folder } => wine::run(&folder),
        TrialCommand::DelayLine { from, to, delay_ms } => {
            delay_line::run(from, to, Duration::from_millis(delay_ms)).expect("its port is free");
        }
    }
    ExitCode::SUCCESS
}

fn exit_code(has_passed: bool) -> ExitCode {
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run_soak(seed: Option<u64>, seeds: Option<u64>) -> ExitCode {
    let first = seed.unwrap_or(0);
    let count = seeds.unwrap_or(if seed.is_some() { 1 } else { 2000 });
    let soaked = soak(first..first.saturating_add(count));
    for (seed, failure) in &soaked.failures {
        println!("seed {seed} failed: {failure}");
    }
    println!(
        "{count} seeds, {} failed: {} events, {} kills, {} reconnections, {} migrations, {} withdrawn shots",
        soaked.failures.len(),
        soaked.events,
        soaked.kills,
        soaked.reconnections,
        soaked.migrations,
        soaked.withdrawn_shots
    );
    println!(
        "once the network had healed: one room within {:.1?}, and everyone in it within {:.1?}",
        soaked.longest_split, soaked.longest_apart
    );
    let coverage = soaked.coverage.iter().map(|(thing, runs)| format!("{thing} {runs}"));
    println!("seeds with: {}", coverage.collect::<Vec<_>>().join(", "));
    ExitCode::from(u8::from(!soaked.failures.is_empty()))
}

fn takeovers(networks: &[String], matches: u64, runs: usize) -> ExitCode {
    let servers = std::env::current_exe().unwrap().with_file_name("netlab-servers");
    for network in networks.iter().map(String::as_str) {
        for (signal, how) in [("KILL", "is killed"), ("INT", "quits")] {
            let run = || match network {
                "NATs" => {
                    let internet = LabInternet::with_public_servers(servers.to_str().unwrap());
                    time_to_resume(MachineSource::behind_nats(&internet), signal)
                }
                _ => time_to_resume(MachineSource::local(network), signal),
            };
            let times: Vec<_> = std::iter::repeat_with(run).take(runs).collect();
            println!("{network}, the host {how}: all play on after {times:.2?}");
        }
    }
    let takeovers = needless_takeovers(&ClientConditions::new(150, 20, 5), 0..matches);
    println!("{takeovers} takeovers in {matches} matches at 150 ms, ±20 ms and 5% loss");
    ExitCode::from(u8::from(takeovers > 0))
}

fn listen(file: Option<PathBuf>) -> ExitCode {
    let desktop = VirtualDesktop::start();
    let game = FullMatch::start(&desktop);
    let heard = game.record(30.0);
    let peak = heard.peak_db();
    let dropouts = heard.dropouts();
    println!("{:.0} s: peak {peak:.1} dBFS, {dropouts} dropouts", heard.seconds());
    game.stop_muffling();
    let delays =
        [15_500.0, 16_500.0, 17_500.0, 18_500.0, 19_500.0].map(|hz| game.edit_and_listen(hz));
    println!("five saved edits were heard after {delays:.2?} s");
    if let Some(Err(error)) = file.map(|file| heard.save(&file)) {
        eprintln!("error: cannot save the recording: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::from(u8::from(peak > -1.0 || dropouts > 0 || delays.iter().any(|&it| it > 1.0)))
}

fn balance(maps: &[String], matches: u64) {
    let seconds = |ticks| ticks as f64 / f64::from(TICKS_PER_SECOND);
    for map in maps {
        println!("{map}");
        for skills in [["hard", "normal"], ["normal", "easy"], ["hard", "easy"]] {
            let record = bot_trials::play("duel", map, &skills, 0..matches);
            let [better, worse] = skills;
            let counts = record.counts;
            println!(
                "  {better} beats {worse} in {} of {matches}; of its {} kills {:.0}% are bank shots; \
                 {} own shots; stuck {:.1} s at most",
                record.wins[0],
                counts.kills,
                100.0 * f64::from(counts.bank_kills) / f64::from(counts.kills),
                counts.own_kills,
                seconds(record.stuck_ticks),
            );
        }
        let record = bot_trials::play("team-deathmatch", map, &["normal"; 4], 0..4 * matches);
        println!(
            "  the first team wins {} and loses {} of {}: {:.1}%; stuck {:.1} s at most",
            record.wins[0],
            record.wins[1],
            4 * matches,
            record.first_percent(),
            seconds(record.stuck_ticks),
        );
    }
}

fn portals(matches: u64, skill: &str) {
    let record = bot_trials::play("portals", "triptych", &[skill; 10], 0..matches);
    let mean = |total: f64| total / matches as f64;
    println!("{} of {matches} matches have a capture", record.matches_with_capture);
    println!(
        "the first team wins {} and loses {}: {:.1}%",
        record.wins[0],
        record.wins[1],
        record.first_percent()
    );
    println!(
        "a match has {:.1} captures and {:.0} kills in {:.0} s; stuck {:.1} s at most",
        mean(record.captures.into()),
        mean(record.counts.kills.into()),
        mean(record.ticks as f64 / f64::from(TICKS_PER_SECOND)),
        record.stuck_ticks as f64 / f64::from(TICKS_PER_SECOND),
    );
}

fn objective(mode: &str, matches: u64, mut maps: Vec<String>) {
    if maps.is_empty() {
        let content = Content::shipped();
        let own = content.modes[content.modes.find(mode).expect("a shipped mode")].map;
        maps.extend(own.map(|map| content.maps[map].id().to_owned()));
        maps.push("crossfire".to_owned());
    }
    for map in maps {
        let record = bot_trials::play(mode, &map, &["normal"; 4], 0..matches);
        let [first, second] = record.wins_on_points;
        println!(
            "{map}: {} of {matches} decided on points, {first} to {second}; a match has {:.1} captures \
             in {:.0} s; stuck {:.1} s at most",
            first + second,
            f64::from(record.captures) / matches as f64,
            record.ticks as f64 / f64::from(TICKS_PER_SECOND) / matches as f64,
            record.stuck_ticks as f64 / f64::from(TICKS_PER_SECOND),
        );
    }
}
