"""`snakebattle stats`."""

from dataclasses import asdict

from snakebattle.cli.options import Json
from snakebattle.cli.output import print_json, print_table


def stats(json: Json = False) -> None:
    """Your wins, losses, streaks and best solo scores."""
    from snakebattle.storage.records import NO_RECORDS, read_records

    records = read_records()
    if json:
        print_json(asdict(records))
        return
    for title, headings, rows in records.tables():
        print_table(headings, rows, title)
        print()
    if not records.tables():
        print(NO_RECORDS)
