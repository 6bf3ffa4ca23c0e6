-- Rooms, and solo games, which are rooms without a name or a card. core/room.h explains the facts.

-- Five-letter words, one after another with nothing between.
CREATE DOMAIN word_run AS text COLLATE "C"
    CHECK (VALUE ~ '^[a-z]*$' AND octet_length(VALUE) % 5 = 0);

-- Locking a room's row is what makes its players take turns.
CREATE TABLE rooms (
    team        slack_id NOT NULL,
    id          bigint   GENERATED ALWAYS AS IDENTITY,
    channel     slack_id NOT NULL,

    name        text     COLLATE "C" NOT NULL CHECK (octet_length(name) <= 160),
    solo        boolean  NOT NULL,
    guess_limit smallint NOT NULL CHECK (guess_limit BETWEEN 1 AND 12),
    hard        boolean  NOT NULL,
    words       word_run NOT NULL CHECK (octet_length(words) <= 500), -- the host's own

    state       text     NOT NULL CHECK (state IN ('lobby', 'playing', 'finished', 'closed')),
    ending      text     NOT NULL CHECK (ending IN ('none', 'all_done', 'host', 'deadline')),
    game        integer  NOT NULL CHECK (game > 0),
    answer      word_run NOT NULL CHECK (octet_length(answer) <= 5),
    due_at      instant  NOT NULL,           -- the deadline; once closed, when the row is deleted

    card_ts     text,                        -- NULL until the card has been posted
    revision    integer  NOT NULL DEFAULT 1, -- one more with each change
    drawn       integer  NOT NULL DEFAULT 0, -- the revision that the card shows

    PRIMARY KEY (team, id),
    UNIQUE (team, channel, id),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE,
    CONSTRAINT only_solo_is_nameless CHECK (solo = (name = '')),
    CONSTRAINT game_has_answer CHECK (answer <> '' OR (state <> 'playing' AND ending = 'none'))
) WITH (fillfactor = 70);
CREATE UNIQUE INDEX one_open_room_of_a_name ON rooms (team, channel, lower(name))
    WHERE state <> 'closed' AND NOT solo;
CREATE INDEX rooms_due ON rooms (due_at);

CREATE TABLE room_players (
    team     slack_id NOT NULL,
    room     bigint   NOT NULL,
    player   slack_id NOT NULL,
    channel  slack_id NOT NULL,
    seat     smallint NOT NULL CHECK (seat BETWEEN 0 AND 49), -- longest-standing first
    member   boolean  NOT NULL,                               -- has not left, and the room is open
    has_left boolean  NOT NULL,
    gave_up  boolean  NOT NULL,
    guesses  word_run NOT NULL CHECK (octet_length(guesses) <= 60),
    PRIMARY KEY (team, room, player),
    FOREIGN KEY (team, channel, room) REFERENCES rooms (team, channel, id)
        ON UPDATE CASCADE ON DELETE CASCADE,
    CONSTRAINT leaver_is_no_member CHECK (NOT (member AND has_left))
) WITH (fillfactor = 70);
CREATE UNIQUE INDEX one_room_a_person ON room_players (team, channel, player) WHERE member;
CREATE INDEX rooms_of_player ON room_players (team, player);

-- Words found in games that count for statistics. These outlast their rooms.
CREATE TABLE room_wins (
    team    slack_id NOT NULL,
    channel slack_id NOT NULL,
    player  slack_id NOT NULL,
    wins    integer  NOT NULL CHECK (wins > 0),
    PRIMARY KEY (team, channel, player),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE INDEX room_wins_of_player ON room_wins (team, player);

-- Each redrawn card books a stretch of its workspace's time. Rows in the past are deleted.
CREATE TABLE room_card_bookings (
    team         slack_id PRIMARY KEY,
    booked_until instant  NOT NULL
);
