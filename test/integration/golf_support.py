"""What the tests of golf's events share."""

# Valid JSON that jansson refuses, or that would take too much memory.
ODD_VALUES = {
    "surrogates": r'["\ud83d", "\uDE00\ud83d\n", "\ud83d\ud83d\ude00", {"\ud83d": "\\"}]',
    "numbers": f"[{2 ** 63}, {-2 ** 63 - 1}, 1e999, -1.5E+400, 1e-999, {'9' * 400}]",
    "nul": r'{"a\u0000" : "\u0000"}',
    "deep": "[" * 5000 + "]" * 5000,
    "wide": "[" + "{}," * 100_000 + "{}]",
    "nested and wide": "[" + ("[" + "0," * 500 + "0],") * 300 + "0]",
}


def envelope(event, **fields):
    return {"type": "event_callback", "team_id": "T1", "event_id": "Ev1", "event": event,
            "authorizations": [{"team_id": "T1", "user_id": "UBOT", "is_bot": True}], **fields}


def message(ts, text, **fields):
    """alice's message in #wordle. A field given as None is left out."""
    event = {"type": "message", "channel": "CWORDLE", "channel_type": "channel", "user": "UALICE",
             "ts": ts, "text": text, **fields}
    return {name: value for name, value in event.items() if value is not None}


def change(ts, new, previous=None):
    return message(ts, None, user=None, subtype="message_changed", hidden=True, message=new,
                   previous_message=previous)


def every_row(stack):
    """The whole database as text, but for the list of migrations."""
    tables = stack.sql("SELECT tablename FROM pg_tables"
                       " WHERE schemaname = 'public' AND tablename <> 'schema_migrations'")
    union = " UNION ALL ".join(f"SELECT '{name}' || t::text FROM {name} t" for name, in tables)
    return sorted(row for row, in stack.sql(union))


def scores(stack):
    """Each submission of #wordle as (user, puzzle, score)."""
    return sorted((row["user"], row["puzzle"], row["score"])
                  for row in stack.export_channel()["submissions"])
