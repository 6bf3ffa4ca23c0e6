"""What the tests of golf's events share."""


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
