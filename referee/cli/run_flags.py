"""The flags that `match`, `league` and `tune` take together."""

from typing import Any, NamedTuple

from referee.cli import shared
from referee.cli.bot_flags import Handler, with_bot_flags, with_group
from referee.engine.bot_settings import NO_FLAGS, BotFlags


class RunFlags(NamedTuple):
    fresh: shared.Fresh = False
    seed: shared.Seed = None
    deals: shared.Deals = None
    option: shared.GameOptions = None
    out: shared.Out = None
    jobs: shared.Jobs = None
    json: shared.Json = False
    flags: BotFlags = NO_FLAGS
    sandbox: shared.Sandboxed = False
    python: shared.Python = None
    cluster: shared.Cluster = None

    def for_request(self) -> dict[str, Any]:
        """As the keywords of a run's request."""
        given = self._asdict()
        del given["json"], given["option"]
        return given | {"deals": self.deals or (), "options": shared.option_values(self.option)}


NO_RUN_FLAGS = RunFlags()


def with_run_flags(command: Handler) -> Handler:
    """Put all these flags in the place of a command's argument `run`, which is given them."""
    return with_bot_flags(with_group(command, "run", RunFlags))
