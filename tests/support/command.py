"""The `zonkcam` command, run in this process."""

import json

from click.testing import CliRunner

from web.cli import zonkcam


def run(*arguments, status=0):
    result = CliRunner().invoke(zonkcam, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def records(*arguments, status=0):
    """Runs a subcommand with `--json`, and returns the objects that it printed."""
    return [
        json.loads(line)
        for line in run(arguments[0], "--json", *arguments[1:], status=status).stdout.splitlines()
    ]
