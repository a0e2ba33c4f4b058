//! Writes each target's samples under the folder given, as the start of its corpus.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).ok_or(io::Error::other("name a folder"))?);
    for target in bankshot_fuzz::TARGETS {
        fs::create_dir_all(corpus.join(target.name))?;
        for (index, sample) in (target.samples)().into_iter().enumerate() {
            fs::write(corpus.join(target.name).join(format!("sample-{index}")), sample)?;
        }
    }
    Ok(())
}
