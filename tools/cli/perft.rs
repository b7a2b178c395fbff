//! `chessquito perft`: counts lines of play, to test a move generator against ours.

use anyhow::Result;
use chessquito_core::StopHandle;
use chessquito_core::protocol::divide;
use chessquito_host::{PositionArgs, say};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The length of the lines, in plies
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let total = divide(args.position.game()?.position(), args.depth, &StopHandle::new(), say)?;
    Ok(say(total.expect("nothing stops it"))?)
}
