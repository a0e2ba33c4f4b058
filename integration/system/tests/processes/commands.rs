use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{run, write};

const BOX: &str = "size = [10.3, 8.3]\n[[spawns]]\nat = [-4, -3]\n[[spawns]]\nat = [4, 3]\n";

#[test]
fn simulate_gives_the_same_output_for_one_seed_and_another_for_another() {
    let home = tempdir().unwrap();
    let [first, again, other] = [1, 1, 2]
        .map(|seed| run(home.path(), &format!("simulate --json --matches 2 --seed {seed}")).stdout);
    assert!(first == again && first != other);
    let events: Vec<Value> =
        first.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let results: Vec<_> = events.iter().filter(|event| event["event"] == "result").collect();
    assert!(
        results.len() == 2
            && results[0] != results[1]
            && results.iter().all(|result| result["map"] == "crossfire")
    );
    let row = results[0]["players"][0].as_object().unwrap();
    assert_eq!(
        Vec::from_iter(row.keys()),
        [
            "bank_kills",
            "bot",
            "deaths",
            "hits",
            "kills",
            "kit",
            "left",
            "name",
            "rounds",
            "score",
            "shots",
            "team"
        ]
    );
    assert_eq!((&row["bot"], &row["team"]), (&json!("normal"), &Value::Null));
}

#[test]
fn simulates_table_adds_up_to_its_events() {
    let home = tempdir().unwrap();
    let call =
        "simulate --mode DUEL --skill hard,easy --weapon railgun --no-pickups --matches 3 --seed 5";
    let (table, events) =
        (run(home.path(), call).stdout, run(home.path(), &format!("{call} --json")).stdout);
    let results = events
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|event| event["event"] == "result");
    let mut sums = [0; 5];
    for result in results {
        let hard =
            result["players"].as_array().unwrap().iter().find(|row| row["bot"] == "hard").unwrap();
        let [kills, banks, shots, hits] =
            ["kills", "bank_kills", "shots", "hits"].map(|key| hard[key].as_u64().unwrap());
        let match_counts = [(result["winner"] == hard["name"]).into(), kills, banks, shots, hits];
        sums = std::array::from_fn(|index| sums[index] + match_counts[index]);
    }
    let [wins, kills, banks, shots, hits] = sums;
    let row: Vec<_> =
        table.lines().find(|line| line.contains("hard")).unwrap().split_whitespace().collect();
    assert_eq!(row[..5].join(" "), format!("hard railgun {wins} {kills} {banks}"));
    assert_eq!(row[7..].join(" "), format!("{shots} {:.0}%", 100.0 * hits as f64 / shots as f64));
}

#[test]
fn trace_prints_each_bounce_and_how_the_shot_ends() {
    let home = tempdir().unwrap();
    write(home.path(), "Box.toml", BOX);
    let trace = |args: &str| {
        serde_json::from_str::<Value>(
            &run(home.path(), &format!("trace --json --map Box.toml {args}")).stdout,
        )
        .unwrap()
    };
    let points = json!([
        [-3.0, -2.0],
        [-3.0, -4.0],
        [-3.0, 4.0],
        [-3.0, -4.0],
        [-3.0, 4.0],
        [-3.0, -4.0],
        [-3.0, 4.0]
    ]);
    assert_eq!(
        trace("--weapon blaster --from -3,-2 --angle -90"),
        json!({"points": points, "jumps": [], "bounces": 5, "length": 42.0, "end": "wall"})
    );
    let scatter = trace("--weapon scatter --from -4.96,0 --angle 360");
    assert_eq!(
        (&scatter["end"], &scatter["length"], &scatter["points"][3]),
        (&json!("life"), &json!(24.0), &json!([-1.12, 0.0]))
    );
}

#[test]
fn a_wrong_call_exits_with_2_and_names_its_cause() {
    let home = tempdir().unwrap();
    for (call, cause) in [
        (
            "simulate --map crosfire",
            "did you mean `crossfire`? Known: aquarium, billiards, breakout",
        ),
        ("simulate --mode tag", "duel"),
        ("simulate --weapon fork", "railgun"),
        ("simulate --skill hard,godlike", "easy, hard, normal"),
        ("simulate --mode duel --bots 3", "duel on crossfire has 2 seats"),
        ("simulate --bots 17", "16"),
        ("simulate --duration 0", "--duration"),
        ("simulate --frobnicate", "--frobnicate"),
        ("host --headless --network moon", "loopback"),
        ("host --headless --mode duel --min-players 3", "2 seats"),
        ("join https://example.org/?room --headless", "ticket"),
        ("trace --from 4,0 --angle 0", "in a wall"),
        ("trace --from 0,99 --angle 0", "outside"),
        ("trace --from 1 --angle 0", "comma"),
        ("trace --from 0,0 --angle nan", "finite"),
    ] {
        let ran = run(home.path(), call);
        assert!(
            ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{call}: {} {}",
            ran.code,
            ran.stderr
        );
    }
}

#[test]
fn a_missing_or_broken_map_exits_with_1_and_names_its_cause() {
    let home = tempdir().unwrap();
    write(home.path(), "buried.toml", format!("{BOX}[[walls]]\ncenter = [4, 3]\nsize = [1, 1]\n"));
    write(home.path(), "huge.toml", "#".repeat(2 << 20));
    for (call, cause) in [
        ("simulate --map nowhere.toml", "cannot read"),
        ("simulate --map buried.toml", "buried.toml:5:6"),
        ("simulate --map huge.toml", "limit of 1 MiB"),
        ("simulate --content nowhere", "cannot read"),
    ] {
        let ran = run(home.path(), call);
        assert!(ran.code == 1 && ran.stderr.contains(cause), "{call}: {} {}", ran.code, ran.stderr);
    }
}

#[test]
fn each_shells_completions_know_the_commands_and_their_flags() {
    let home = tempdir().unwrap();
    for shell in ["bash", "zsh", "fish"] {
        let script = run(home.path(), &format!("completions {shell}")).stdout;
        assert!(script.contains("practice") && script.contains("ticket-file"), "{shell}: {script}");
    }
}
