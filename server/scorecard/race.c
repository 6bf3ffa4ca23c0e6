#include "server/scorecard/race.h"

static bool read_player(const json_t *object, int rounds, int place_above,
                        struct race_player *player, GError **error)
{
    const json_t *places = json_object_get(object, "places");
    if (json_array_size(places) != (size_t)rounds) {
        return input_refuse(error, "places must be as long as the first player's");
    }
    for (int i = 0; i < rounds; i++) {
        int least = i > 0 && player->places[i - 1] > 0;
        if (!input_number(json_array_get(places, (size_t)i), "each place",
                          i + 1 == rounds ? place_above : least, INPUT_LARGEST_COUNT,
                          &player->places[i], error)) {
            return false;
        }
    }
    return input_name(json_object_get(object, "name"), "name", player->name, error) &&
           input_number(json_object_get(object, "average"), "average", 0, INPUT_LARGEST_COUNT,
                        &player->average_hundredths, error);
}

bool race_read(const json_t *object, struct race *race, GError **error)
{
    const json_t *players = json_object_get(object, "players");
    const json_t *more = json_object_get(object, "more");
    size_t rounds = json_array_size(json_object_get(json_array_get(players, 0), "places"));
    if (rounds < 2 || rounds > RACE_MAX_ROUNDS) {
        return input_refuse(error, "players must be a list, each with 2 to %d places",
                            RACE_MAX_ROUNDS);
    }
    race->round_count = (int)rounds;
    race->player_count = (int)MIN(json_array_size(players), RACE_MAX_PLAYERS);
    race->more = 0;
    for (int i = 0; i < race->player_count; i++) {
        if (!read_player(json_array_get(players, (size_t)i), race->round_count,
                         i > 0 ? race->players[i - 1].places[rounds - 1] : 1, &race->players[i],
                         error)) {
            g_prefix_error(error, "players[%d]: ", i);
            return false;
        }
    }
    if (more != NULL && !input_number(more, "more", 0, INPUT_LARGEST_COUNT, &race->more, error)) {
        return false;
    }
    race->more += (int)json_array_size(players) - race->player_count;
    return input_name(json_object_get(object, "cup"), "cup", race->title, error);
}
