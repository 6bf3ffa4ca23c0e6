/* Rooms: `/wordle room`, `/wordle guess` and `/wordle play`. */
#include "server/inbound/feature.h"

#include <string.h>

#include "core/text/markup.h"
#include "core/text/nearest.h"
#include "server/features/rooms/buttons.h"
#include "server/features/rooms/card.h"
#include "server/features/rooms/change.h"
#include "server/features/rooms/messages.h"

/* Removes the first word and the spaces around it. */
static struct room_text take_word(struct room_text *text)
{
    room_text_take_while(text, character_is_blank);
    struct room_text word = room_text_take_while(text, room_text_is_not_blank);
    room_text_take_while(text, character_is_blank);
    return word;
}

/* What follows the command's name. Names and guesses are read as typed, not as a phrase. */
static struct room_text arguments_of(const struct interaction *interaction)
{
    struct room_text text = {interaction->text, strlen(interaction->text)};
    take_word(&text);
    return text;
}

static json_t *make_move(struct db *db, const struct interaction *interaction, void *context)
{
    const struct move *move = context;
    return private_answer(move_make(db, interaction, *move));
}

static json_t *open_room(struct db *db, const struct interaction *interaction, void *context)
{
    const struct room_options *options = context;
    const struct report *report = move_open_room(db, interaction, *options);
    return report_is_refusal(report) ? private_answer(report) : private_room_opened(report);
}

static json_t *run_new(const struct interaction *interaction, struct room_text text)
{
    struct room_options options;
    struct room_mistake mistake = room_options_parse(text.start, text.length, &options);
    if (mistake.kind != ROOM_MISTAKE_NONE) {
        return refusal_of_options(mistake, text.start);
    }
    return interaction_transact(interaction, open_room, &options);
}

static json_t *list_rooms(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    struct room_list list = move_list_rooms(db, interaction);
    return private_list(&list, NULL);
}

static json_t *run_list(const struct interaction *interaction, struct room_text text)
{
    (void)text;
    return interaction_transact(interaction, list_rooms, NULL);
}

/* By its name or the start of it. Without one, the only room, or the only lobby. Else NULL. */
static const struct report *choose_room(const struct room_list *list, struct room_text name)
{
    const struct report *chosen = NULL;
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct room_view *view = &list->rooms[i]->view;
        if (name.length > 0 && room_options_name_matches(view->name, name.start, name.length)) {
            return list->rooms[i];
        }
        if (name.length > 0 ? room_options_name_starts(view->name, name.start, name.length)
                            : list->count == 1 || view->state == ROOM_LOBBY) {
            chosen = list->rooms[i];
            count++;
        }
    }
    return count == 1 ? chosen : NULL;
}

static json_t *join_room(struct db *db, const struct interaction *interaction, void *context)
{
    const struct room_text *name = context;
    struct room_list list = move_list_rooms(db, interaction);
    const struct report *room = choose_room(&list, *name);
    if (room == NULL) {
        return private_list(
            &list, name->length > 0 ? "That fits no room here, or more than one. This channel has:"
                                    : "Which one? Type `/wordle room join NAME`.");
    }
    struct move move = {.verb = ROOM_JOIN, .id = room->id};
    return make_move(db, interaction, &move);
}

static json_t *run_join(const struct interaction *interaction, struct room_text text)
{
    return interaction_transact(interaction, join_room, &text);
}

static const struct subcommand {
    const char *name;
    const char *arguments;
    const char *summary;
    json_t *(*run)(const struct interaction *interaction, struct room_text text);
    enum room_verb verb; /* without `run`: a move in the person's own room */
} SUBCOMMANDS[] = {
    {"new", " [NAME] [guesses=N] [hard] [words=crane,slate]", "Open a room", .run = run_new},
    {"list", "", "See this channel's rooms", .run = run_list},
    {"join", " [NAME]", "Join one before it starts", .run = run_join},
    {"leave", "", "Leave yours", .verb = ROOM_LEAVE},
    {"start", "", "Start its game (host)", .verb = ROOM_START},
    {"end", "", "End the game early, or close the room (host)", .verb = ROOM_END},
    {"rematch", "", "Play again with the same players (host)", .verb = ROOM_REMATCH},
};

enum {
    SUBCOMMAND_COUNT = sizeof SUBCOMMANDS / sizeof *SUBCOMMANDS
};

/* By its name or a common word for it. */
static const char *find_subcommand(const char *word)
{
    static const char *const OTHER_NAMES[][2] = {
        {"create", "new"}, {"open", "new"}, {"begin", "start"}, {"quit", "leave"},
        {"exit", "leave"}, {"stop", "end"}, {"close", "end"},   {"again", "rematch"},
    };
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        if (strcmp(word, SUBCOMMANDS[i].name) == 0) {
            return SUBCOMMANDS[i].name;
        }
    }
    for (size_t i = 0; i < sizeof OTHER_NAMES / sizeof *OTHER_NAMES; i++) {
        if (strcmp(word, OTHER_NAMES[i][0]) == 0) {
            return OTHER_NAMES[i][1];
        }
    }
    return NULL;
}

static json_t *explain_room(const char *typed)
{
    const char *names[SUBCOMMAND_COUNT];
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        names[i] = SUBCOMMANDS[i].name;
    }
    const char *meant = find_subcommand(typed);
    const char *nearest = meant != NULL ? meant : nearest_word(typed, names, SUBCOMMAND_COUNT);
    struct message message = {0};
    if (nearest != NULL) {
        buffer_printf(&message.line, "Did you mean `/wordle room %s`?\n", nearest);
    }
    buffer_add(&message.line, "*Rooms: race each other for one word*");
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        buffer_printf(&message.line, "\n`/wordle room %s%s` %s", SUBCOMMANDS[i].name,
                      SUBCOMMANDS[i].arguments, SUBCOMMANDS[i].summary);
    }
    buffer_add(&message.line, "\n`/wordle guess WORD` Make a guess, which only you see");
    return message_finish(&message);
}

static json_t *run_subcommand(const struct interaction *interaction,
                              const struct subcommand *subcommand, struct room_text text)
{
    if (subcommand->run == NULL) {
        return interaction_transact(interaction, make_move,
                                    &(struct move){.verb = subcommand->verb});
    }
    struct buffer typed = {0};
    buffer_add_bytes(&typed, text.start, text.length);
    text = (struct room_text){typed.bytes, markup_undo(typed.bytes, typed.length)};
    json_t *message = subcommand->run(interaction, text);
    buffer_release(&typed);
    return message;
}

static json_t *run_room(const struct interaction *interaction, const struct phrase *words)
{
    (void)words;
    struct room_text text = arguments_of(interaction);
    struct room_text word = take_word(&text);
    struct phrase first;
    const char *name = phrase_split(&first, word.start, word.length) ? phrase_rest(&first, 0) : "";
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        if (strcmp(SUBCOMMANDS[i].name, name) == 0) {
            return run_subcommand(interaction, &SUBCOMMANDS[i], text);
        }
    }
    return explain_room(name);
}

static json_t *run_guess(const struct interaction *interaction, const struct phrase *words)
{
    (void)words;
    struct move move = {.text = arguments_of(interaction)};
    move.verb = move.text.length > 0 ? ROOM_GUESS : ROOM_LOOK;
    return interaction_transact(interaction, make_move, &move);
}

static json_t *play_solo(struct db *db, const struct interaction *interaction, void *context)
{
    const bool *hard = context;
    return private_answer(move_play_solo(db, interaction, *hard));
}

static json_t *run_play(const struct interaction *interaction, const struct phrase *words)
{
    bool hard = strcmp(phrase_rest(words, 1), "hard") == 0;
    if (!hard && words->count > 1) {
        return message_of_mrkdwn("A solo game is `/wordle play` or `/wordle play hard`. For other "
                                 "options, open a room with `/wordle room new`.");
    }
    return interaction_transact(interaction, play_solo, &hard);
}

static const struct command COMMANDS[] = {
    {
        .name = "room",
        .arguments = "new|list|join|leave|start|end|rematch",
        .summary = "Race each other to guess one hidden word",
        .topic = HELP_GAMES,
        .run = run_room,
        .find_subcommand = find_subcommand,
        .takes_long_text = true,
    },
    {
        .name = "guess",
        .arguments = "[WORD]",
        .summary = "Make a guess in your room or solo game, or see your board",
        .topic = HELP_GAMES,
        .run = run_guess,
        .takes_long_text = true,
    },
    {.name = "play",
     .arguments = "[hard]",
     .summary = "Start a private game",
     .topic = HELP_GAMES,
     .run = run_play},
    {0},
};

static const struct job_kind *const JOBS[] = {&CARD_POST_JOB, &CARD_REDRAW_JOB, NULL};

const struct feature ROOMS_FEATURE = {
    .commands = COMMANDS,
    .interactions = ROOM_INTERACTIONS,
    .jobs = JOBS,
    .sweep = &(const struct sweep){"rooms", change_sweep, .batch_size = 16},
    .forget = change_forget,
};
