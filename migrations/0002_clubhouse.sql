-- The commands that look at a channel's game.

-- Recent presses of "Show to channel", so that a request that comes twice posts once.
CREATE TABLE showings (
    team       slack_id NOT NULL,
    channel    slack_id NOT NULL,
    pressed_at instant  NOT NULL,
    PRIMARY KEY (team, channel, pressed_at),
    FOREIGN KEY (team, channel) REFERENCES channels ON UPDATE CASCADE ON DELETE CASCADE
);
