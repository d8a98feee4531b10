"""`snakebattle stats` prints the player's records."""

from dataclasses import asdict

from snakebattle.cli.options import Json
from snakebattle.cli.output import print_json, print_table


def stats(json: Json = False) -> None:
    """Show your accuracy, wins, losses, streaks, solo bests, stars and daily results."""
    from snakebattle.storage.record_tables import NO_RECORDS, record_tables
    from snakebattle.storage.records import read_records

    records = read_records()
    if json:
        print_json(asdict(records))
        return
    tables = record_tables(records)
    for title, headings, rows in tables:
        print_table(headings, rows, title)
        print()
    if not tables:
        print(NO_RECORDS)
