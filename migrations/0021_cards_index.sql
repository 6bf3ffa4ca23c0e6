-- A plan made while `cards` was small took this index to find a round's cards, and then read all of
-- the workspace's. The condition always holds, but only a statement that names a player shows it.
DROP INDEX cards_of_player;
CREATE INDEX cards_of_player ON cards (team, player, channel, number) WHERE player IS NOT NULL;
