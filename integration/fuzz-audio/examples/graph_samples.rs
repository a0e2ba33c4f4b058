//! Writes the target's samples under the folder given, as the start of its corpus.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).ok_or(io::Error::other("name a folder"))?);
    fs::create_dir_all(corpus.join("graph"))?;
    for (index, sample) in bankshot_audio_fuzz::samples().into_iter().enumerate() {
        fs::write(corpus.join(format!("graph/sample-{index}")), sample)?;
    }
    Ok(())
}
