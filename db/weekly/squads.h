/* Lineups. Writes need the channel's lock. */
#pragma once

#include "core/weekly/lineup.h"
#include "db/golf/channels.h"

/* Those that are in force on any of these days. */
struct lineups db_lineups(struct db *db, struct channel_key key, struct period days);

/* In place of any from its Monday on. */
void db_lineup_save(struct db *db, struct channel_key key, const struct lineup *lineup);

/* Whether two squads or more played in any week before that one. */
bool db_squads_played_before(struct db *db, struct channel_key key, int monday);

/* As lineup_by_zone() takes them, by the clocks of the year from `now`. */
const struct zoned_player *db_zoned_players(struct db *db, const char *team, struct id_list players,
                                            int64_t now);

/* Their squads keep their results, with `heir`. */
void db_squads_pass_on(struct db *db, const char *team, const char *player, const char *heir);

/* For other statements: a text[] of squads' names, which have no line breaks, in a column. */
#define SQUAD_NAMES "array_to_string(squads, E'\\n')"
#define SQUAD_NAMES_FROM(parameter) "string_to_array(" parameter ", E'\\n')"
struct id_list db_get_squad_names(const struct db_rows *rows, int column);
struct db_value db_squad_names(struct db *db, const char *const *names, size_t count);
