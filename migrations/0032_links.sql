-- The key in the address of a channel's web pages, and the channel's name when it was made.
ALTER TABLE channels ADD link_key text, ADD link_name text;
CREATE UNIQUE INDEX channels_by_link ON channels (link_key) WHERE link_key IS NOT NULL;
