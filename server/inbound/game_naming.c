#include "server/inbound/game_naming.h"

#include <stdio.h>

json_t *game_naming_read(const struct interaction *interaction, const struct phrase *words,
                         struct named_in_game *named)
{
    size_t after_game = 1 + side_game_at(words, 1, &named->side);
    json_t *refusal = naming_read(interaction, words, 1, &named->who);
    if (named->side != NULL && (refusal != NULL || named->who.end <= after_game)) {
        struct named who = {0};
        json_t *second_refusal = naming_read(interaction, words, after_game, &who);
        if (second_refusal == NULL || refusal != NULL) {
            json_decref(refusal);
            named->who = who;
            (void)snprintf(named->rest, sizeof named->rest, "%s", phrase_rest(words, who.end));
            return second_refusal;
        }
        json_decref(second_refusal); /* nobody follows, so that word was a player's name */
    }
    if (refusal == NULL) {
        named->side = side_game_among(words, named->who.end, named->rest);
    }
    return refusal;
}
