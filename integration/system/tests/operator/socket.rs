//! Finding the admin socket, and who can use it.

use std::{
    fs::{self, Permissions},
    io::{BufRead, BufReader, Write},
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        net::UnixStream,
    },
    process::Command,
};

use bankshot_system_tests::{desktop::poll, process::binary};
use tempfile::tempdir;

use crate::host::{Outcome, admin, enter, host};

#[test]
fn each_host_of_a_home_is_found_however_long_its_path_and_whatever_a_crash_left() {
    let folder = tempdir().unwrap();
    let home = &folder.path().join("long".repeat(40));
    fs::create_dir(home).unwrap();
    admin(home, "status").assert_fails(1, "no dedicated host runs from");
    let pid = |args| admin(home, args).event()["pid"].clone();

    let (first, [_]) = host(home, "");
    let (second, [_]) = host(home, "");
    admin(home, "status").assert_fails(2, "add --host with one of 1, 2");
    assert_eq!([pid("status --host 1"), pid("--host 2 status")], [first.id(), second.id()]);

    drop(first);
    assert!(home.join("admin/host-1.sock").exists());
    admin(home, "status --host 1").assert_fails(1, "no host 1 runs");
    assert_eq!(pid("status"), second.id());
    let (third, [_]) = host(home, "");
    assert_eq!(pid("status --host 1"), third.id());
}

#[test]
fn a_host_that_cannot_make_its_socket_says_why_and_hosts() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("admin"), "").unwrap();
    let (host, [ticket]) = host(home.path(), "");
    let warning = "`bankshot admin` cannot reach this host: cannot make the private folder";
    assert!(host.log().contains(warning), "{}", host.log());
    enter(home.path(), &ticket, "Ada");
}

#[test]
fn another_user_cannot_use_the_socket_even_if_its_modes_are_opened() {
    let folder = tempdir().unwrap();
    let home = folder.path();
    let open = |path: &_| fs::set_permissions(path, Permissions::from_mode(0o777)).unwrap();
    let [private, socket] = ["admin", "admin/host-1.sock"].map(|name| home.join(name));
    fs::create_dir(&private).unwrap();
    open(&private);
    let (mut host, [_]) = host(home, "");
    let modes = [&private, &socket].map(|path| fs::metadata(path).unwrap().mode() & 0o777);
    assert_eq!(modes, [0o700, 0o600]);
    if fs::metadata(home).unwrap().uid() != 0 {
        return eprintln!("Only root can become another user, so only the modes were checked.");
    }

    // They may have no way to the build folder.
    let game = home.join("bankshot");
    fs::hard_link(binary(), &game).or_else(|_| fs::copy(binary(), &game).map(drop)).unwrap();
    open(&home.to_owned());
    let drain_as_nobody = || {
        let mut call = Command::new("setpriv");
        call.args(["--reuid=65534", "--regid=65534", "--clear-groups"]).arg(&game);
        Outcome::of(call.args(["admin", "drain"]).env("BANKSHOT_HOME", home))
    };
    drain_as_nobody().assert_fails(1, "host-1.sock: only the user who runs the host");
    open(&private);
    open(&socket);
    drain_as_nobody().assert_fails(1, "error: only the user who runs the host");
    assert!(admin(home, "status").event()["draining"] == false && host.is_running());
}

#[test]
fn a_request_has_limits_of_size_time_and_number() {
    let home = tempdir().unwrap();
    let (_host, [ticket]) = host(home.path(), "");
    let connect = || UnixStream::connect(home.path().join("admin/host-1.sock")).unwrap();
    let answer = |stream| BufReader::new(stream).lines().next().unwrap().unwrap();
    for (request, cause) in [
        (vec![b' '; 20_000], "over the limit of 16384 bytes"),
        (b"\xff{\n".to_vec(), "cannot be read"),
        (b"{\"action\":\"dance\"}\n".to_vec(), "unknown variant `dance`"),
    ] {
        let mut stream = connect();
        stream.write_all(&request).unwrap();
        let answer = answer(stream);
        assert!(answer.contains(cause), "{answer}");
    }

    let silent = [(); 20].map(|()| connect());
    enter(home.path(), &ticket, "Ada");
    let answers = silent.map(answer);
    assert!(answers[0].contains("no request came in time"), "{answers:?}");
    assert!(answers[19].contains("busy with 16 other commands"), "{answers:?}");
    assert!(poll(|| (admin(home.path(), "status").code == Some(0)).then_some(())).is_some());
}
