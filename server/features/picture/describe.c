#include "server/features/picture/describe.h"

#include "server/game/upload.h"
#include "server/game/wording/text.h"
#include "server/slack/markup.h"

enum {
    PLAYERS_SHOWN = 41, /* one more than a picture holds, so that it can see where a tie ends */
};

static size_t count_shown(const struct result *result)
{
    return result->card_count < PLAYERS_SHOWN ? result->card_count : PLAYERS_SHOWN;
}

static json_t *describe_player(const struct card *card)
{
    json_t *scores = json_array();
    json_t *missed = json_array();
    json_t *dropped = json_array();
    for (int hole = 0; hole < card->hole_count; hole++) {
        json_array_append_new(scores, json_integer(card->scores[hole]));
        json_array_append_new(missed, json_boolean(!card->played[hole]));
        json_array_append_new(dropped, json_boolean(card->dropped[hole]));
    }
    return json_pack("{s:i, s:s, s:o, s:o, s:o, s:i}", "rank", card->rank, "name",
                     card->name != NULL ? card->name : card->user, "scores", scores, "missed",
                     missed, "dropped", dropped, "total", card->total);
}

json_t *describe_for_drawing(const struct result *result)
{
    json_t *puzzles = json_array();
    json_t *players = json_array();
    for (int hole = 0; hole < result->round.hole_count; hole++) {
        json_array_append_new(puzzles, json_integer(result->round.holes[hole]));
    }
    for (size_t i = 0; i < count_shown(result); i++) {
        json_array_append_new(players, describe_player(&result->cards[i]));
    }
    bool countback = result->round.format->scoring.ties == TIES_COUNTBACK;
    return json_pack("{s:i, s:b, s:o, s:o, s:i}", "round", result->round.number, "countback",
                     countback, "puzzles", puzzles, "players", players, "more",
                     (int)(result->card_count - count_shown(result)));
}

json_t *describe_as_alt_text(const struct result *result)
{
    struct buffer text = {0};
    struct buffer entry = {0};
    buffer_printf(&text, "Golf scorecard of round %d, ", result->round.number);
    text_add_count(&text, result->round.hole_count, "hole");
    size_t listed = 0;
    for (; listed < count_shown(result); listed++) {
        const struct card *card = &result->cards[listed];
        buffer_clear(&entry);
        buffer_printf(&entry, "%s %d. ", listed == 0 ? ":" : ";", card->rank);
        text_add_name(&entry, card->name, card->user);
        buffer_printf(&entry, ", total %d", card->net);
        if (text.length + entry.length > UPLOAD_ALT_TEXT_BYTES) {
            break;
        }
        buffer_add(&text, entry.bytes);
    }
    if (listed < result->card_count) {
        buffer_printf(&text, "; and %zu more", result->card_count - listed);
    }
    buffer_add(&text, ".");
    json_t *alt_text = json_string(text.bytes);
    buffer_release(&entry);
    buffer_release(&text);
    return alt_text;
}
