/// Not built yet
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}
